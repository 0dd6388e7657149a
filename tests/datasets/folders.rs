//! Who is who in folders and archives, and what is written back.

use cursorprint::cli::files::write_sessions;
use cursorprint::dataset::{Dataset, ReadError, ReadOptions, read_path};
use cursorprint::event::{Claim, Session};

use crate::support::{SESSION, assert_says, events, folder, listing, read, titles, zip};

/// Reads the files from a folder, and checks that an archive of them gives the same.
fn read_both(files: &[(&str, &str)]) -> Result<Dataset, ReadError> {
    let from_folder = read_path(folder(files).path(), &ReadOptions::default());
    let from_zip = read("data.zip", zip(files));
    assert_eq!(
        from_folder.as_ref().ok().map(|d| &d.sessions),
        from_zip.as_ref().ok().map(|d| &d.sessions)
    );
    from_folder
}

#[test]
fn the_folder_names_the_person_and_the_file_the_session() {
    let files =
        ["bob/b.CSV", "ann/2020.05.14.csv", "loose.csv", "site/cy/c"].map(|path| (path, SESSION));
    assert_eq!(titles(&read_both(&files).unwrap()), ["?/loose", "ann/2020.05.14", "bob/b", "cy/c"]);
}

#[test]
fn columns_may_name_them_instead() {
    let two = "session_id,timestamp,type,x,y\na,0,move,1,1\nb,0,move,1,1";
    let one = "session_id,timestamp,type,x,y\na,0,move,1,1";
    let trials = "trial,t,x,y\n1,0,1,1\n2,0,1,1";
    let named = |path, csv| titles(&read(path, csv).unwrap());
    assert_eq!(named("all.csv", two), ["a/a", "b/b"]);
    assert_eq!(named("download/all.csv", two), ["a/a", "b/b"]);
    assert_eq!(named("ann/visit.csv", one), ["ann/a"]);
    assert_eq!(named("ann/all.csv", trials), ["ann/1", "ann/2"]);
    assert_eq!(named("all.csv", trials), ["?/1", "?/2"]);
}

#[test]
fn what_lies_beside_the_data_is_skipped_and_listed() {
    let dataset = read_both(&[
        ("set/ann/a.csv", SESSION),
        ("set/ann/empty.csv", "client timestamp,button,state,x,y\n"),
        ("set/ann/photo.png", "?"),
        ("set/ann/.DS_Store", "?"),
        ("__MACOSX/set/ann/._a.csv", "?"),
        ("set/LICENSE", "Free to use."),
        ("set/people.csv", "name,age\nann,30"),
        ("set/index.json", r#"["ann/a.csv"]"#),
    ]);
    let dataset = dataset.unwrap();
    assert_eq!((titles(&dataset), dataset.skipped.len()), (vec!["ann/a".to_owned()], 5));
}

#[test]
fn a_session_that_cannot_be_read_stops_everything() {
    let error =
        |path, text| read_both(&[("ann/a.csv", SESSION), (path, text)]).unwrap_err().to_string();
    assert_says(&error("bob/b.csv", "0,NoButton,Move,1,2"), &["b.csv", "no column"]);
    assert_says(&error("bob/b.json", "[{"), &["b.json", "not a valid JSON"]);
    assert_says(&error("later/ann/a.csv", SESSION), &["later", "`a`", "rename"]);
    assert_says(&read_both(&[("a.md", ""), ("b.md", "")]).unwrap_err().to_string(), &["no events"]);
}

#[test]
fn sessions_are_chosen_by_name() {
    let root = folder(&["ann/s_1min.csv", "ann/s_3min.csv"].map(|path| (path, SESSION)));
    let choose = |glob: &str| {
        read_path(root.path(), &ReadOptions { sessions: Some(glob.into()), ..Default::default() })
    };
    assert_eq!(titles(&choose("*3min").unwrap()), ["ann/s_3min"]);
    assert_says(&choose("*.csv").unwrap_err().to_string(), &["`*.csv`", "`s_1min`"]);
}

#[test]
fn test_sessions_keep_their_claims_when_written() {
    let dataset = read_both(&[
        ("training_files/u1/s0", SESSION),
        ("test_files/u1/s1", SESSION),
        ("test_files/u1/s2", SESSION),
        ("test_files/u1/s3", SESSION),
        ("public_labels.csv", "filename,is_illegal\ns1,0\ns2,1\n"),
    ]);
    let sessions = dataset.unwrap().sessions;
    let claims: Vec<_> = sessions.iter().map(|session| session.claim).collect();
    assert_eq!(
        claims,
        [None, Some(Claim::Genuine), Some(Claim::Impostor), Some(Claim::Unlabelled)]
    );

    let copy = folder(&[]);
    write_sessions(copy.path(), &sessions).unwrap();
    assert_eq!(read_path(copy.path(), &ReadOptions::default()).unwrap().sessions, sessions);
}

#[test]
fn hostile_names_stay_inside_the_output_folder() {
    let names =
        ["..", "../x", "/etc/x", "<img src=x onerror=alert(1)>", "=1+1", "C:\\x", "public_labels"];
    let sessions = names.map(|name| Session::new(Some(name.into()), name.into(), events(SESSION)));
    let root = folder(&[]);
    write_sessions(&root.path().join("a/b"), &sessions).unwrap();

    let written = listing(root.path());
    assert_eq!(written.len(), names.len());
    assert!(written.iter().all(|path| path.starts_with("a/b/") && path.split('/').count() == 4));
    assert_eq!(
        read_path(&root.path().join("a/b"), &ReadOptions::default()).unwrap().sessions,
        sessions
    );
}

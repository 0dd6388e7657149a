//! Who is who in folders and archives, and what is written back.

use std::fs;

use cursorprint::cli::files::write_sessions;
use cursorprint::dataset::{Layout, read_path};
use cursorprint::event::Claim::{Genuine, Impostor, Unlabelled};
use cursorprint::event::Session;
use serde_json::{Value, json};

use crate::support::*;

/// Reads the files from a folder, and checks that an archive of them gives the same.
fn read_both(options: Value, files: &[(&str, &str)]) -> Outcome {
    let from_zip = read_all(options.clone(), &[("data.zip", zip(files))]);
    let from_folder = read_path(folder(files).path(), &serde_json::from_value(options).unwrap());
    let sessions = |read: &Outcome| read.as_ref().ok().map(|it| it.sessions.clone());
    assert_eq!(sessions(&from_folder), sessions(&from_zip));
    from_folder
}

/// The same for the smallest session, at each of these paths.
fn filed(options: Value, paths: &str) -> Outcome {
    read_both(options, &paths.split(' ').map(|path| (path, SESSION)).collect::<Vec<_>>())
}

#[test]
fn folders_partitions_and_layouts_name_the_person_and_the_session() {
    let layout = |pattern| json!({"layout": pattern});
    let cases = [
        (json!({}), "bo/b.CSV ann/2020.05.csv z.csv site/cy/c", "?/z ann/2020.05 bo/b cy/c"),
        (json!({}), "ann/a.iqdat bo/a.iqdat", "ann/a bo/a"),
        (json!({}), "ann/a.iqdat bo/a.iqdat cy/a.csv", "cy/a"),
        (json!({}), "user=ann/0.csv user=b%2F1%20c/0.csv", "ann/0 b/1 c/0"),
        (json!({}), "session=1/subject=ann/0.csv session=2/subject=ann/0.csv", "ann/1 ann/2"),
        (json!({}), "day=1/user=ann/0.csv day=2/user=ann/0.csv", "ann/0/1 ann/0/2"),
        (json!({}), "pid=7/0.csv", "7/0/7"),
        (json!({"user": "pid"}), "pid=7/site=x/0.csv", "7/0/x"),
        (json!({"sessions": "*3min"}), "ann/s_1min.csv ann/s_3min.csv", "ann/s_3min"),
        (layout("user={user}/{session}"), "user=ann/a.csv", "ann/a"),
        (layout("{user}/{session}"), "user=a/part-0.csv user=a/part-1.csv", "a/part-0 a/part-1"),
        (layout("{user}/{day}/{task}"), "s/ann/mon/a.csv s/bo/tue/b.csv", "ann/mon/a bo/tue/b"),
        (layout("p{user}_{task}.csv"), "p7_long_form.csv", "7/long_form"),
    ];
    for (options, paths, expected) in cases {
        assert_eq!(titles(&filed(options, paths).unwrap()).join(" "), expected);
    }
}

#[test]
fn columns_may_name_them_instead() {
    let one = "session_id,timestamp,type,x,y\na,0,move,1,1";
    let two = &*format!("{one}\nb,0,move,1,1");
    let trials = "trial,t,x,y\n1,0,1,1\n2,0,1,1";
    let cases = [
        ("all.csv", two, "a/a b/b"),
        ("download/all.csv", two, "a/a b/b"),
        ("ann/visit.csv", one, "ann/a"),
        ("ann/all.csv", trials, "ann/1 ann/2"),
        ("all.csv", trials, "?/1 ?/2"),
        ("ann/form.csv", "t,x,y,task\n0,1,1,form", "ann/form"),
        ("ann/all.csv", "t,x,y,task\n0,1,1,form\n0,5,5,game", "ann/all/form ann/all/game"),
    ];
    for (path, csv, expected) in cases {
        assert_eq!(titles(&read(path, csv).unwrap()).join(" "), expected);
    }
}

#[test]
fn layouts_partitions_and_a_task_column_give_labels() {
    let layout = json!({"layout": "{user}/{day}/{task}"});
    let cases = [
        (filed(layout, "ann/tue/form.csv"), json!({"day": "tue", "task": "form"})),
        (filed(json!({}), "day=2/user=ann/0.csv"), json!({"day": "2"})),
        (filed(json!({}), "task=__HIVE_DEFAULT_PARTITION__/user=ann/0.csv"), json!({})),
        (read("s.csv", "t,x,y,task\n0,1,1,form"), json!({"task": "form"})),
    ];
    for (dataset, labels) in cases {
        assert_eq!(json!(dataset.unwrap().sessions[0].labels), labels);
    }
}

#[test]
fn files_that_cannot_be_told_apart_or_read_stop_everything() {
    let layout = json!({"layout": "{user}/{task}"});
    let beside = |path, text| read_both(json!({}), &[("ann/a.csv", SESSION), (path, text)]);
    let cases: [(_, &[_]); _] = [
        (beside("bob/b.csv", "0,NoButton,Move,1,2"), &["b.csv", "no column"]),
        (beside("bob/b.json", "[{"), &["b.json", "not a valid JSON"]),
        (beside("later/ann/a.csv", SESSION), &["later", "`a`", "rename"]),
        (read_both(json!({}), &[("a.md", ""), ("b.md", "")]), &["no events"]),
        (filed(json!({"sessions": "*.csv"}), "ann/s_1min.csv"), &["`*.csv`", "`s_1min`"]),
        (filed(json!({}), "ann/a/x.csv bob/a/x.csv"), &["--layout"]),
        (filed(json!({}), "ann/day1/x.csv ann/day2/x.csv"), &["--layout"]),
        (filed(json!({}), "user=__HIVE_DEFAULT_PARTITION__/0.csv"), &["does not name a person"]),
        (read_all(layout.clone(), &[("loose.csv", SESSION)]), &["loose.csv", "does not fit"]),
        (filed(layout, "ann/a/x.csv bob/a/y.csv"), &["bob/a/y.csv", "ann/a/x.csv"]),
    ];
    for (dataset, saying) in cases {
        assert_refused(dataset, saying);
    }
    for pattern in ["user/day", "{user}{day}", "{user}/{user}", "{user", "*"] {
        assert!(pattern.parse::<Layout>().is_err(), "{pattern}");
    }
}

#[test]
fn what_lies_beside_the_data_is_skipped_and_listed() {
    let files = [
        ("set/ann/a.csv", SESSION),
        ("set/ann/empty.csv", "client timestamp,button,state,x,y\n"),
        ("set/ann/photo.png", "?"),
        ("set/ann/.DS_Store", "?"),
        ("__MACOSX/set/ann/._a.csv", "?"),
        ("set/_temporary/b.csv", SESSION),
        ("set/LICENSE", "Free to use."),
        ("set/people.csv", "name,age\nann,30"),
        ("set/index.json", r#"["ann/a.csv"]"#),
    ];
    let dataset = read_both(json!({}), &files).unwrap();
    assert_eq!((titles(&dataset), dataset.skipped.len()), (vec!["ann/a".to_owned()], 6));
    let unlisted =
        read_both(json!({}), &[("ann/a.iqdat", SESSION), ("README.md", "One, two, three")]);
    assert_eq!(titles(&unlisted.unwrap()), ["ann/a"]);
}

#[test]
fn a_gzipped_file_is_the_file_inside_it() {
    let root = folder(&[("ann/a.csv", SESSION)]);
    let (start, end) = SESSION.split_at(40);
    let files = [
        ("ann/b.CSV.GZ", gzip(SESSION)),
        ("ann/c.csv.gz", [gzip(start), gzip(end)].concat()),
        ("ann/d.jsonl.gz", gzip(r#"{"t": 0, "x": 1, "y": 2} {"t": 16, "x": 3, "y": 4}"#)),
        ("ann/more.zip", zip(&[("e.csv.gz", gzip(SESSION))])),
        ("backup.tar.gz", gzip("?")),
    ];
    files.iter().for_each(|(path, bytes)| fs::write(root.path().join(path), bytes).unwrap());
    let dataset = read_path(root.path(), &Default::default()).unwrap();
    assert_eq!(titles(&dataset), ["ann/a", "ann/b", "ann/c", "ann/d", "ann/e"]);
    assert!(dataset.sessions.iter().all(|session| session.events == events(SESSION)));
    assert_eq!(dataset.skipped.len(), 1);
    assert_refused(read("s.csv.gz", &gzip(SESSION)[..40]), &["s.csv.gz", "not a valid gzip file"]);
}

#[test]
fn an_archive_of_each_persons_own_names_them() {
    let [loose, filed] = ["a.csv", "cy/a.csv"].map(|path| zip(&[(path, SESSION)]));
    let all = zip(&[("study/ann.zip", &loose), ("study/bob.zip", &loose), ("study/3.zip", &filed)]);
    assert_eq!(titles(&read("all.zip", all).unwrap()), ["ann/a", "bob/a", "cy/a"]);
    let bad = zip(&[("ann.zip", zip(&[("a.csv", "t,x,y\n0,abc,1")]))]);
    assert_refused(read("all.zip", bad), &["all.zip/ann.zip/a.csv, line 2"]);

    let both = |options, paths: [&str; 2]| {
        let [ann, bo] = paths.map(|path| zip(&[(path, SESSION)]));
        read_all(options, &[("ann.zip", ann), ("bo.zip", bo)])
    };
    let by_day = both(json!({"layout": "{user}/{day}/{task}"}), ["mon/a.csv", "mon/b.csv"]);
    assert_eq!(titles(&by_day.unwrap()), ["ann/mon/a", "bo/mon/b"]);
    assert_eq!(
        titles(&both(json!({}), ["may/cy/a.csv", "june/di/a.csv"]).unwrap()),
        ["cy/a", "di/a"]
    );
    assert_refused(both(json!({}), ["ann/form/a.csv", "bo/form/b.csv"]), &["--layout"]);
}

#[test]
fn test_sessions_keep_their_claims_and_hostile_names_their_folder_when_written() {
    let files = [
        ("training_files/u1/s0", SESSION),
        ("test_files/u1/s1", SESSION),
        ("test_files/u1/s2", SESSION),
        ("test_files/u1/s3", SESSION),
        ("public_labels.csv", "filename,is_illegal\ns1,0\ns2,1\n"),
    ];
    let claimed = read_both(json!({}), &files).unwrap().sessions;
    let claims = [None, Some(Genuine), Some(Impostor), Some(Unlabelled)];
    assert!(claimed.iter().map(|session| session.claim).eq(claims));
    let names =
        ["..", "../x", "/etc/x", "<img src=x onerror=alert(1)>", "=1+1", "C:\\x", "public_labels"];
    let hostile = names.map(|name| Session::new(Some(name.into()), name.into(), events(SESSION)));
    for sessions in [&claimed[..], &hostile] {
        let root = folder(&[]);
        write_sessions(&root.path().join("a/b"), sessions).unwrap();
        let is_inside = |path: &String| path.starts_with("a/b/") && path.split('/').count() <= 4;
        assert!(listing(root.path()).iter().all(is_inside));
        assert_eq!(
            read_path(&root.path().join("a/b"), &Default::default()).unwrap().sessions,
            sessions
        );
    }
}

//! No command destroys a file, mixes two runs, or leaves half of its work behind.

use std::fs;

use crate::support::{Run, SESSION, assert_says, command, folder, listing};

#[test]
fn the_data_is_never_overwritten() {
    let root = folder(&[("data/ann/a.csv", SESSION)]);
    for data in ["data", "data/ann/a.csv"] {
        for output in ["data/../data/ann/a.csv", "new/../data/ann/a.csv"] {
            let error = command(&root, &format!("features {data} -o {output}")).error();
            assert_says(&error, &["would overwrite the data"]);
        }
    }
    assert_says(&command(&root, "features data -o data/ann").error(), &["is a folder"]);
    assert_says(&command(&root, "defend data -o data/defended").error(), &["mix with it"]);
    assert_eq!(fs::read_to_string(root.path().join("data/ann/a.csv")).unwrap(), SESSION);
}

#[test]
fn a_file_of_another_kind_is_refused_before_the_data_is_read() {
    let files = [
        ("gallery.cpg", "CPRG…"),
        ("model.cpm", "CPRM…"),
        ("log.csv", "user,session,t,x,y\n"),
        ("index.html", "<!DOCTYPE html><title>Mine</title>"),
    ];
    let root = folder(&files);
    let writers = [
        ("train absent -o", "model"),
        ("enrol absent -o", "gallery"),
        ("features absent -o", "feature table"),
        ("eval absent --report", "report"),
    ];
    for (words, kind) in writers {
        for (file, text) in files.iter().filter(|(file, _)| !file.starts_with(kind)) {
            let error = command(&root, &format!("{words} {file}")).error();
            assert_says(&error, &[file, &format!("not a Cursorprint {kind}")]);
            assert_eq!(fs::read_to_string(root.path().join(file)).unwrap(), *text);
        }
    }
}

#[test]
fn an_earlier_output_or_an_empty_file_is_replaced() {
    let root = folder(&[("f.csv", "")]);
    command(&root, "simulate -o data --people 2 --seconds 12,12").text();
    let writers = [
        "features data -o f.csv",
        "features data --set paper --window 5 -o data/f.parquet",
        "train data --set paper -o new/model.cpm",
        "eval data --set paper --report report.html",
    ];
    for words in writers.iter().chain(&writers) {
        command(&root, words).text();
    }
    assert_eq!(fs::read_to_string(root.path().join("f.csv")).unwrap().lines().count(), 5);
}

#[test]
fn a_folder_holds_exactly_one_run() {
    let root = folder(&[("data/ann/a.csv", SESSION), ("other/ann/a.csv", "mine")]);
    fs::create_dir(root.path().join("empty")).unwrap();
    for (words, output) in [("defend data", "empty"), ("simulate --people 1 --seconds 1", "a/b")] {
        command(&root, &format!("{words} -o {output}")).text();
        for taken in [output, "other", "other/ann/a.csv"] {
            let error = command(&root, &format!("{words} -o {taken}")).error();
            assert_says(&error, &[taken, "already exists"]);
        }
    }
    let expected =
        ["a/b/simulated-01/session_1s.csv", "data/ann/a.csv", "empty/ann/a.csv", "other/ann/a.csv"];
    assert_eq!(listing(root.path()), expected);
    assert_eq!(fs::read_to_string(root.path().join("other/ann/a.csv")).unwrap(), "mine");
}

#[test]
fn a_place_that_cannot_be_written_is_reported_first() {
    let root = folder(&[("model.cpm", "CPRM…")]);
    let path = root.path().join("model.cpm");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_says(&command(&root, "train absent -o model.cpm").error(), &["read-only"]);
    for words in ["train", "features", "defend"] {
        let error = command(&root, &format!("{words} absent -o model.cpm/out")).error();
        assert_says(&error, &["cannot write model.cpm/out"]);
    }
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_leaves_nothing() {
    use std::os::unix::process::ExitStatusExt;

    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let root = folder(&[]);
        let mut child = command(&root, "simulate --people 100000 --seconds 5").spawn().unwrap();
        while listing(root.path()).is_empty() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        let kill = format!("kill -{signal} {}", child.id());
        std::process::Command::new("sh").args(["-c", &kill]).text();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(fs::read_dir(&root).unwrap().count(), 0);
    }
}

#[test]
fn a_closed_standard_error_is_no_panic() {
    let root = folder(&[("s.csv", "t,x,y\n0,1,1\n16,,2\n32,3,3\n")]);
    for (words, status) in [("features s.csv", 0), ("features absent", 1), ("features", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(&root, words).stderr(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{words}");
    }
}

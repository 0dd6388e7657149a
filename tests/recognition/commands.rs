//! The commands that recognise and defend, as a user types them.

use std::fs;
use std::process::Stdio;

use cursorprint::cli::files::write_sessions;
use cursorprint::dataset::read_path;
use cursorprint::defence::Defence;
use cursorprint::gallery::{Gallery, Template};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::files::{FEATURE_VERSION_AT, with_header};
use crate::people::{MODEL, NEWCOMER, PEOPLE, name, probe};
use crate::support::{Run, SESSION, assert_says, command, folder, listing};

/// A model, one of its people in `known`, two others in `new`, and a moment in `brief.csv`.
fn workplace() -> TempDir {
    let root = folder(&[("brief.csv", SESSION)]);
    fs::write(root.path().join("m.cpm"), MODEL.to_bytes()).unwrap();
    write_sessions(&root.path().join("known"), &PEOPLE[0][1..]).unwrap();
    write_sessions(&root.path().join("new"), &PEOPLE[NEWCOMER..NEWCOMER + 2].concat()).unwrap();
    root
}

#[test]
fn identify_ranks_people_and_too_little_movement_is_an_answer() {
    let root = workplace();
    let verdict = command(&root, "identify known --model m.cpm --top 3 --json").json();
    assert_eq!(verdict["candidates"].as_array().unwrap().len(), 3);
    assert_eq!([&verdict["session"], &verdict["candidates"][0]["user"]], ["session_45s", name(0)]);
    for model in ["", "--set paper"] {
        let verdict = command(&root, &format!("identify brief.csv --json {model}")).json();
        let found = ["decision", "reason", "candidates"].map(|key| verdict[key].clone());
        assert_eq!(found, [Value::Null, json!("too-little-movement"), json!([])]);
    }
}

#[test]
fn people_are_enrolled_verified_listed_and_removed() {
    let root = workplace();
    let run = |words: &str| command(&root, words);
    let (owner, other) = (name(NEWCOMER), name(NEWCOMER + 1));
    run("enrol new --sessions *90s -o g.cpg").text();
    let verify = format!("verify new --sessions *45s --user {owner} --gallery g.cpg --json");
    let accepted =
        |line: &str| serde_json::from_str::<Value>(line).unwrap()["decision"] == "accept";
    let update = || run(&format!("{verify} --update --no-learn")).text();
    assert_eq!(update().lines().map(accepted).collect::<Vec<_>>(), [true, false]);
    assert_says(&update(), &["replayed"]);
    assert_eq!(run("people g.cpg --json").json()["people"][0]["sessions"], 1);

    assert_says(
        &run(&format!("enrol known --user {other} -o g.cpg")).error(),
        &["not recognised as the hand"],
    );
    run(&format!("enrol known --user {other} --force -o g.cpg")).text();
    assert_eq!(run(&format!("enrol known --user {other} -o g.cpg --json")).json()["sessions"], 0);
    let left = run(&format!("people g.cpg --remove {owner} --json")).json()["people"].clone();
    assert_eq!(left.as_array().unwrap().len(), 1);
    assert_eq!((&left[0]["user"], &left[0]["sessions"]), (&json!(other), &json!(2)));
    assert_says(&run(&verify).error(), &["nobody is enrolled", owner]);
}

#[test]
fn a_server_enrols_and_verifies_samples_against_a_template() {
    let root = workplace();
    let run = |words: &str| command(&root, words);
    for (session, file) in [("90s", "long"), ("45s", "short")] {
        run(&format!("sample new/{}/session_{session}.csv -o {file}.cps", name(NEWCOMER))).text();
    }
    run("enrol long.cps --template t.cpt").text();
    let verify = |words: &str| run(&format!("verify {words} --template t.cpt --json")).json();
    assert_eq!(verify("short.cps"), verify("short.cps --update"));
    assert_eq!(
        [&verify("short.cps")["reason"], &verify("known")["decision"]],
        ["replayed", "reject"]
    );
    assert_says(&run("enrol new --template t.cpt").error(), &["one person"]);
    assert_says(&run("verify known --template long.cps").error(), &["not a Cursorprint template"]);
    assert_says(&run("enrol brief.csv --template u.cpt").error(), &["5 s more"]);
}

#[test]
fn another_back_end_pipes_samples_and_gets_refusals_as_json() {
    let root = workplace();
    let piped = |session: &str, words: &str| {
        let mut sample = command(&root, &format!("sample {session} -o -"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let output = command(&root, &format!("{words} - --template t.cpt --json"))
            .stdin(sample.stdout.take().unwrap())
            .output()
            .unwrap();
        assert!(sample.wait().unwrap().success());
        (output.status.success(), serde_json::from_slice::<Value>(&output.stdout).unwrap())
    };
    let own = |length: &str| format!("new/{}/session_{length}.csv", name(NEWCOMER));
    assert!(piped(&own("90s"), "enrol").0);
    assert_eq!(piped(&own("45s"), "verify --against remote").1["decision"], "accept");
    let (succeeded, refusal) = piped("known", "enrol");
    assert_eq!((succeeded, &refusal["reason"]), (false, &json!("another-hand")));
}

#[test]
fn a_stranger_does_not_enter_a_template_beside_its_owner() {
    let root = workplace();
    let run = |words: &str| command(&root, words);
    let [owner, other] = [NEWCOMER, NEWCOMER + 1].map(name);
    run(&format!("sample new/{owner}/session_45s.csv -o both/a.cps")).text();
    run(&format!("sample new/{other}/session_45s.csv -o both/b.cps")).text();
    for place in ["--template t.cpt", "--user ada -o g.cpg"] {
        run(&format!("enrol new/{owner}/session_90s.csv {place}")).text();
        let added = run(&format!("enrol both {place} --json")).json();
        assert_eq!([&added["sessions"], &added["skipped"]], [&json!(1), &json!(["b"])]);
    }
    assert_eq!(run("enrol both --template new.cpt --json").json()["sessions"], 2);
}

#[test]
fn a_template_passes_through_the_standard_streams_with_nothing_mixed_in() {
    let root = workplace();
    let piped = |words: &str, input: &[u8]| {
        fs::write(root.path().join("input"), input).unwrap();
        let input = fs::File::open(root.path().join("input")).unwrap();
        let output = command(&root, words).stdin(input).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        if output.status.success() { Ok((output.stdout, said)) } else { Err(said) }
    };
    let own = |length: &str| format!("new/{}/session_{length}.csv", name(NEWCOMER));
    let sessions = |bytes: &[u8]| Template::from_bytes(bytes).unwrap().sessions();
    let (first, _) = piped(&format!("enrol {} --template -", own("90s")), &[]).unwrap();
    let (second, _) = piped(&format!("enrol {} --template - --force", own("45s")), &first).unwrap();
    assert_eq!([sessions(&first), sessions(&second)], [1, 2]);

    let verify = format!("verify {} --template - --update --json", own("45s"));
    let (updated, answer) = piped(&verify, &first).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&answer).unwrap()["decision"], "accept");
    assert_says(&piped(&verify, &updated).unwrap().1, &["replayed"]);

    let (gallery, _) = piped("enrol new -o -", &[]).unwrap();
    let (left, _) = piped(&format!("people - --remove {}", name(NEWCOMER)), &gallery).unwrap();
    assert_eq!(Gallery::from_bytes(&left).unwrap().people().len(), 1);

    let (sample, _) = piped("sample known -o -", &[]).unwrap();
    assert_says(&piped("enrol - --template -", &sample).unwrap_err(), &["only one file"]);
}

#[cfg(unix)]
#[test]
fn erasing_a_person_leaves_no_draft_of_a_killed_command() {
    let root = workplace();
    command(&root, "enrol new -o safe/g.cpg").text();
    let safe = root.path().join("safe");
    fs::create_dir(safe.join(".tmpKilled")).unwrap();
    fs::copy(safe.join("g.cpg"), safe.join(".tmpKilled/draft")).unwrap();
    command(&root, &format!("people safe/g.cpg --remove {}", name(NEWCOMER))).text();
    assert_eq!(listing(&safe), ["g.cpg"]);
}

#[cfg(unix)]
#[test]
fn enrolments_at_once_into_a_new_folder_or_through_a_link_are_all_kept() {
    let root = workplace();
    let at_once = |batch: &str, outputs: [&str; 2]| {
        let start = |number: usize| {
            let mut enrol = command(
                &root,
                &format!("enrol known --user {batch}{number} -o {}", outputs[number % 2]),
            );
            enrol.stdout(Stdio::null()).spawn().unwrap()
        };
        let running: Vec<_> = (0..8).map(start).collect();
        assert!(running.into_iter().all(|mut it| it.wait().unwrap().success()));
    };
    at_once("a", ["deep/er/g.cpg"; 2]);
    std::os::unix::fs::symlink("deep/er/g.cpg", root.path().join("link.cpg")).unwrap();
    at_once("b", ["deep/er/g.cpg", "link.cpg"]);
    assert_eq!(
        command(&root, "people link.cpg --json").json()["people"].as_array().unwrap().len(),
        16
    );
}

#[test]
fn calibrate_publishes_no_name_and_visits_measures_its_result() {
    let root = workplace();
    write_sessions(&root.path().join("site"), &PEOPLE[..10].concat()).unwrap();
    command(&root, "calibrate site --model m.cpm -o site.cpm").text();
    assert!(
        !fs::read(root.path().join("site.cpm")).unwrap().windows(10).any(|it| it == b"simulated-")
    );
    let results =
        command(&root, "eval site --protocol visits --model site.cpm --circumstance taps --json")
            .json();
    for key in
        ["owners_accepted", "owners_rejected", "impostors_accepted", "impostors_rejected", "eer"]
    {
        assert!((0.0..=1.0).contains(&results[key].as_f64().unwrap()), "{key}");
    }
    assert!(results["owners_accepted"].as_f64() > results["impostors_accepted"].as_f64());
    command(&root, "enrol site -o site.cpg").text();
    for person in 0..10 {
        let own = name(person);
        command(&root, &format!("enrol site/{own} --template templates/{own}.cpt")).text();
        command(&root, &format!("sample site/{own}/session_90s.csv -o samples/{own}/1.cps")).text();
    }
    for data in ["site.cpg", "templates", "samples --same-computer"] {
        let report =
            command(&root, &format!("calibrate {data} -o site.cpm --json")).json()["report"]
                .clone();
        assert_eq!(
            [&report["before"]["accounts"], &report["after"]["accounts"]],
            [10, 10],
            "{data}"
        );
        // So few sessions give too few claims for a rate.
        let impostors = &report["after"]["remote"]["impostorsAccepted"];
        assert!(
            impostors["claims"].as_u64() >= Some(90) && impostors["rate"].is_null(),
            "{impostors}"
        );
    }
    assert_says(&command(&root, "calibrate new -o few.cpm").error(), &["at least 8"]);
}

#[test]
fn a_file_that_is_not_a_usable_gallery_is_left_untouched() {
    let root = workplace();
    command(&root, "enrol new -o g.cpg").text();
    let foreign = with_header(&fs::read(root.path().join("g.cpg")).unwrap(), FEATURE_VERSION_AT, 9);
    fs::write(root.path().join("g.cpg"), &foreign).unwrap();
    assert_says(&command(&root, "enrol known -o g.cpg").error(), &["g.cpg", "feature version 9"]);
    assert_eq!(fs::read(root.path().join("g.cpg")).unwrap(), foreign);
    assert_says(&command(&root, "enrol known -o m.cpm").error(), &["not a Cursorprint gallery"]);
    assert_eq!(fs::read(root.path().join("m.cpm")).unwrap(), MODEL.to_bytes());
}

#[test]
fn defend_writes_what_the_library_gives_and_is_random_without_a_seed() {
    let root = workplace();
    let defend = |words: &str| {
        command(&root, &format!("defend known -o out --defence {words}")).text();
        let session =
            read_path(&root.path().join("out"), &Default::default()).unwrap().sessions.remove(0);
        std::fs::remove_dir_all(root.path().join("out")).unwrap();
        assert_eq!((session.owner(), &*session.name), (Some(name(0)), "session_45s"));
        session.events.iter().map(|it| (it.time_ms, it.kind, it.x, it.y)).collect::<Vec<_>>()
    };
    for defence in Defence::ALL {
        let expected = defence
            .apply(probe(0), Some(5))
            .into_iter()
            .map(|it| (it.time_ms, it.kind, it.x, it.y));
        assert!(expected.eq(defend(&format!("{defence} --seed 5"))), "{defence}");
    }
    assert_ne!(defend("kloak"), defend("kloak"));
    assert_says(&command(&root, "defend known -o known").error(), &["would overwrite the data"]);
}

#[test]
fn eval_gives_both_attackers_and_the_costs_and_labels_simulated_people() {
    let root = TempDir::new().unwrap();
    write_sessions(root.path(), &PEOPLE[..6].concat()).unwrap();
    let results = command(&root, "eval . --defence shield --json").json();
    assert_eq!((&results["simulated"], &results["defence"]), (&json!(true), &json!("shield")));
    for attacker in ["undefended", "retrained", "clicks_alone"] {
        let [window, session] = ["window", "session"].map(|unit| &results[attacker][unit]);
        assert_eq!([&window["probes"], &session["probes"], &session["ranked"]], [24, 6, 6]);
    }
    assert!((100.0..=200.0).contains(&results["cost"]["max_click_delay_ms"].as_f64().unwrap()));
    assert_says(
        &command(&root, "eval . --defence shield --protocol paper").error(),
        &["cross-session"],
    );
}

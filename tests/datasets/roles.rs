//! Which column gets which role, and the account of it.

use cursorprint::dataset::{Mapping, Role};
use serde_json::json;

use crate::support::{SESSION, assert_says, complaint, events, read_as, read_with, rows};

fn clean() -> String {
    format!("t,x,y\n{}", rows(|t, x| format!("{t},{x},5")))
}

#[test]
fn rs_row_numbers_are_never_the_position() {
    let numbered = rows(|t, x| format!("{},{t},{x},5", t / 16 + 1));
    for names in ["x,y", "clientX,clientY", "xpos,ypos", "pageX,pageY"] {
        assert_eq!(events(format!("X,t,{names}\n{numbered}")), events(clean()), "{names}");
    }
    let unknown = read_as(json!({"y": "top"}), format!("X,t,left,top\n{numbered}"));
    assert_says(&unknown.unwrap_err().to_string(), &["no column known as x", "`left`"]);
    assert_eq!(events(clean().replace("x,y", "X,Y")), events(clean()));
}

#[test]
fn a_browsers_other_coordinates_yield_to_the_viewports() {
    let all = rows(|t, x| format!("{t},{},305,{},85,{x},5", x + 9, x + 70));
    let csv = format!("t,pageX,pageY,screenX,screenY,clientX,clientY\n{all}");
    assert_eq!(events(csv), events(clean()));
    let unpaired = rows(|t, x| format!("{t},{},{x},5", t / 16));
    assert_says(&complaint(format!("t,x,pageX,pageY\n{unpaired}")), &["`x` and `pageX`"]);
}

#[test]
fn numbered_columns_are_a_header_and_given_names_yield_to_a_real_one() {
    let numbered = clean().replace("t,x,y", "0,1,2");
    let dataset = read_as(json!({"time": "0", "x": "1", "y": "2"}), numbered).unwrap();
    assert_eq!(dataset.sessions[0].events, events(clean()));
    let dataset = read_as(json!({"header": ["x", "y", "t"]}), clean()).unwrap();
    assert_eq!(dataset.sessions[0].events, events(clean()));
}

#[test]
fn files_that_are_read_alike_share_one_account() {
    let other = clean().replace("t,", "t_s,");
    let files = [("a/1.csv", SESSION), ("a/2.csv", &other), ("b/1.csv", SESSION)];
    let dataset = read_with(Mapping::default(), &files.map(|(path, it)| (path, it.as_bytes())));
    let [sapimouse, table] = &dataset.unwrap().inspect().readings[..] else { panic!() };
    assert_eq!(sapimouse.files, ["a/1.csv", "b/1.csv"]);
    assert_eq!(sapimouse.columns[2], ("state".into(), Role::Event));
    assert_eq!([&sapimouse.time_unit, &table.time_unit], ["ms", "s"]);
}

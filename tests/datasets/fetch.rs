//! `fetch`, against servers on this machine only.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::thread::{self, JoinHandle};

use crate::limits::declaring;
use crate::support::{Run, SESSION, assert_says, command, folder, listing, zip};

/// Answers one request, also as a proxy. Gives its address, and later the first line that it read.
fn serve(status: &'static str, length: usize, body: Vec<u8>) -> (String, JoinHandle<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let request = read_request(&stream);
        if request.starts_with("CONNECT") {
            stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            read_request(&stream);
        }
        let head = format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\n\r\n");
        stream.write_all(&[head.into_bytes(), body].concat()).unwrap();
        request
    });
    (address, server)
}

fn read_request(stream: &TcpStream) -> String {
    let lines = BufReader::new(stream).lines().map(Result::unwrap);
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().remove(0)
}

fn serve_file(body: Vec<u8>) -> String {
    serve("200 OK", body.len(), body).0
}

fn fetch(folder: &Path, name: &str, url: &str) -> Command {
    let mut command = command(folder, &format!("fetch {name} --json --url {url}/data"));
    for variable in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] {
        command.env_remove(variable).env_remove(variable.to_lowercase());
    }
    command
}

fn archive() -> Vec<u8> {
    zip(&[("set/user1/a.csv", SESSION), ("set/user2/a.csv", SESSION)])
}

#[test]
fn an_archive_is_unpacked_with_its_credit() {
    let root = folder(&[]);
    let result = fetch(root.path(), "sapimouse", &serve_file(archive())).json();
    assert_eq!(listing(root.path()), ["sapimouse/user1/a.csv", "sapimouse/user2/a.csv"]);
    assert_eq!(result["sessions"], 2);
    assert_says(&result.to_string(), &["Antal", "licence"]);
}

#[test]
fn the_papers_file_is_kept_as_it_is() {
    let (root, file) = (folder(&[]), crate::parquet::unordered(7));
    fetch(root.path(), "paper", &serve_file(file.clone())).json();
    assert_eq!(std::fs::read(root.path().join("paper/mouse.parquet")).unwrap(), file);
}

#[test]
fn the_proxy_is_used() {
    let (root, empty_site) = (folder(&[]), serve("404 Not Found", 0, Vec::new()).0);
    let (proxy, seen) = serve("200 OK", archive().len(), archive());
    fetch(root.path(), "balabit", &empty_site).env("HTTP_PROXY", proxy).json();
    assert_says(&seen.join().unwrap(), &[empty_site.trim_start_matches("http://")]);
}

#[test]
fn a_failure_leaves_nothing() {
    let escaping = zip(&[("user1/a.csv", SESSION), ("../../escaped.csv", SESSION)]);
    let failures = [
        (serve("404 Not Found", 0, Vec::new()).0, "404"),
        (serve("200 OK", archive().len(), archive()[..100].to_vec()).0, "cannot download"),
        (serve("200 OK", 2 << 30, Vec::new()).0, "limit"),
        (serve_file(b"<html>Please sign in</html>".into()), "cannot save"),
        (serve_file(escaping), "cannot save"),
        (serve_file(declaring(u32::MAX - 1, archive())), "cannot save"),
        (serve_file(zip(&[("notes.txt", "moved")])), "cannot save"),
    ];
    for (url, cause) in failures {
        let root = folder(&[]);
        let message = fetch(root.path(), "sapimouse", &url).args(["-o", "deep/out"]).error();
        assert_says(&message, &[&url, cause]);
        assert_eq!(listing(root.path()), [""; 0], "{message}");
    }
}

#[test]
fn an_existing_folder_is_left_alone() {
    let root = folder(&[("sapimouse/mine.csv", SESSION)]);
    let error = fetch(root.path(), "sapimouse", &serve_file(archive())).error();
    assert_says(&error, &["already exists"]);
    assert_eq!(listing(root.path()), ["sapimouse/mine.csv"]);
}

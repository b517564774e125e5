//! What the workbench refuses.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use rstest::rstest;

use super::server::{Answer, Workbench};
use crate::{Folder, run};

#[test]
fn it_listens_on_the_loopback_address() {
    assert!(Workbench::new().host.starts_with("127.0.0.1:"));
}

#[test]
fn a_port_that_is_in_use_is_named() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    run(&["view", "--no-open", "--port", &port])
        .fails_with(&format!("can't listen on port {port} (--port 0 takes any free one)"));
}

#[rstest]
#[case("Host: 127.0.0.1\r\n", 200)]
#[case("Host: LOCALHOST:8000\r\n", 200)]
#[case("", 403)]
#[case("Host: other.test\r\n", 403)]
#[case("Host: localhost.other.test\r\n", 403)]
#[case("Host: other.test@localhost\r\n", 403)]
#[case("Host: localhost\r\nHost: other.test\r\n", 403)]
fn it_answers_only_to_its_own_names(#[case] headers: &str, #[case] status: u16) {
    let workbench = Workbench::new();
    for start in ["GET /", "GET /api/records"] {
        assert_eq!(Answer::from(workbench.open(start, headers)).status, status, "{start}");
    }
}

#[rstest]
#[case("/", "cross-site", 200)]
#[case("/api/records", "cross-site", 403)]
#[case("/api/records", "same-site", 403)]
#[case("/api/records", "same-origin", 200)]
fn another_site_may_only_link_to_it(#[case] path: &str, #[case] site: &str, #[case] status: u16) {
    let (workbench, headers) =
        (Workbench::new(), format!("Host: localhost\r\nSec-Fetch-Site: {site}\r\n"));
    assert_eq!(Answer::from(workbench.open(&format!("GET {path}"), &headers)).status, status);
}

#[rstest]
#[case("/notes.txt", 404)]
#[case("/api/../notes.txt", 404)]
#[case("/api/record?id=notes.txt", 400)]
#[case("/api/showing?script=notes.txt", 422)]
fn a_request_cannot_name_a_file(#[case] path: &str, #[case] status: u16) {
    let folder = Folder::new();
    folder.write("notes.txt", "do Wave # private");
    let answer = Workbench::in_folder(folder, &[]).get(path);
    assert_eq!((answer.status, answer.body.contains("private")), (status, false));
}

#[rstest]
#[case::too_large(format!("script={}", "#".repeat(300_000)), "over the workbench's limit")]
#[case::too_long("script=wait+3601".to_owned(), "3600")]
#[case::too_many_poses("script=wait+100&fps=10000".to_owned(), "over the limit of 700000 poses")]
#[case::too_fast("script=do+WalkForward+1e30;wait+600".to_owned(), "gave up")]
fn a_script_over_a_limit_is_refused(#[case] form: String, #[case] message: &str) {
    Workbench::new().show(&form).fails_with(422, message);
}

#[test]
fn a_huge_body_is_refused_before_it_has_all_come() {
    let workbench = Workbench::new();
    let mut stream = workbench.open_form(1 << 30, "");
    stream.write_all(&vec![b'x'; (1 << 20) + 1]).unwrap();
    assert_eq!(Answer::from(stream).status, 413);
}

#[test]
fn requests_at_the_same_time_are_all_answered() {
    let workbench = Workbench::new();
    thread::scope(|scope| {
        for _ in 0..12 {
            scope.spawn(|| assert_eq!(workbench.show("motion=Wave").status, 200));
        }
    });
}

#[rstest]
fn too_many_open_requests_are_turned_away_until_one_ends(#[values(false, true)] stalls: bool) {
    let (workbench, form) = (Workbench::new(), b"script=");
    let admitted = |_| {
        let mut stream = workbench.open_form(form.len(), "Expect: 100-continue\r\n");
        let mut interim = *b"HTTP/1.1 100 Continue\r\n\r\n";
        stream.read_exact(&mut interim).unwrap();
        stream
    };
    let mut open: Vec<_> = (0..64).map(admitted).collect();
    workbench.get("/api/status").fails_with(503, "already has 64 requests");
    let mut last = open.pop().unwrap();
    if !stalls {
        last.write_all(form).unwrap();
    }
    assert_eq!(Answer::from(last).status, if stalls { 408 } else { 200 });
    assert_eq!(workbench.get("/api/status").status, 200);
}

//! A running workbench, and a client that sends it exactly what a test says.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::Folder;

/// Only so that a fault fails a test, and doesn't hang it.
const PATIENCE: Duration = Duration::from_secs(120);

pub(super) struct Workbench {
    program: Child,
    pub(super) folder: Folder,
    /// As `127.0.0.1:PORT`.
    pub(super) host: String,
}

pub(super) struct Answer {
    pub(super) status: u16,
    pub(super) body: String,
}

impl Workbench {
    pub(super) fn new() -> Self {
        Self::in_folder(Folder::new(), &[])
    }

    pub(super) fn in_folder(folder: Folder, args: &[&str]) -> Self {
        let mut command = folder.command(&[&["view", "--no-open", "--port", "0"], args].concat());
        let mut program = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(program.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let host = address.trim().trim_start_matches("http://").trim_end_matches('/').to_owned();
        Self { program, folder, host }
    }

    /// Sends a request's first line and headers, each of which ends with `\r\n`.
    pub(super) fn open(&self, start: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let head = format!("{start} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }

    pub(super) fn get(&self, path: &str) -> Answer {
        Answer::from(self.open(&format!("GET {path}"), &format!("Host: {}\r\n", self.host)))
    }

    /// Starts to ask for a showing, with a form of `length` bytes still to be sent.
    pub(super) fn open_form(&self, length: usize, more_headers: &str) -> TcpStream {
        let form = "Content-Type: application/x-www-form-urlencoded";
        let headers =
            format!("Host: {}\r\n{form}\r\nContent-Length: {length}\r\n{more_headers}", self.host);
        self.open("POST /api/showing", &headers)
    }

    /// Sends an edit as a page at `origin` would.
    pub(super) fn edit_from(&self, origin: Option<&str>, request: &Value) -> Answer {
        let body = request.to_string();
        let origin = origin.map(|origin| format!("Origin: {origin}\r\n")).unwrap_or_default();
        let headers = format!(
            "Host: {}\r\n{origin}Content-Type: application/json\r\nContent-Length: {}\r\n",
            self.host,
            body.len()
        );
        let mut stream = self.open("POST /api/edit", &headers);
        stream.write_all(body.as_bytes()).unwrap();
        Answer::from(stream)
    }

    pub(super) fn edit(&self, request: &Value) -> Answer {
        self.edit_from(Some(&format!("http://{}", self.host)), request)
    }

    /// Asks for what the fields of an address name.
    pub(super) fn show(&self, form: &str) -> Answer {
        let mut stream = self.open_form(form.len(), "");
        stream.write_all(form.as_bytes()).unwrap();
        Answer::from(stream)
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        _ = self.program.kill();
        _ = self.program.wait();
    }
}

impl From<TcpStream> for Answer {
    fn from(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head.split(' ').nth(1).unwrap().parse().unwrap(), body: body.to_owned() }
    }
}

impl Answer {
    #[track_caller]
    pub(super) fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub(super) fn fails_with(&self, status: u16, message: &str) {
        let Self { status: got, body } = self;
        assert!(*got == status && body.contains(message), "{got}: {body:.300}");
    }
}

//! The server behind `gullin review`.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::Project;
use crate::ci::changed;

/// The whole answer to one request.
fn ask(address: &str, head: &str, body: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    write!(stream, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
        .unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

fn decision(project: &Project, name: &str, accept: bool) -> String {
    let result: Value = serde_json::from_slice(
        &fs::read(project.path(&format!("captures/{name}.scenario.result.json"))).unwrap(),
    )
    .unwrap();
    let proposal = &result["failures"][0]["proposal"];
    let golden =
        json!({ "trial": name, "golden": proposal["golden"], "digest": proposal["digest"] });
    json!({ "verdict": if accept { "accept" } else { "reject" }, "goldens": [golden] }).to_string()
}

#[test]
fn only_this_runs_link_on_this_host_can_read_or_accept() {
    Project::new().gullin("review --root . --no-open").expect(1, &["there is no run to review"]);
    let project = changed();
    project.gullin("test").expect(1, &[]);
    let [mut server, mut other] = [(); 2].map(|()| project.start("review --no-open"));
    let [link, other_link] = [&mut server, &mut other].map(|server| server.until("http").remove(0));
    let (address, token) = link.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
    let (others_token, before, accept) = (
        other_link.split_once('=').unwrap().1,
        project.files("goldens"),
        decision(&project, "b", true),
    );
    assert!(address.starts_with("127.0.0.1:") && token.len() == 32);

    let post = |host: &str, token: &str| {
        format!("POST /decide HTTP/1.1\r\nHost: {host}\r\nX-Gullin-Token: {token}")
    };
    for (head, status) in [
        (format!("GET /?token={token} HTTP/1.1\r\nHost: {address}"), "200"),
        (format!("GET / HTTP/1.1\r\nHost: {address}"), "403"),
        (format!("GET /?token={token} HTTP/1.1\r\nHost: elsewhere.example"), "403"),
        (format!("GET /../goldens/a/frame.png?token={token} HTTP/1.1\r\nHost: {address}"), "404"),
        (format!("GET /decide?token={token} HTTP/1.1\r\nHost: {address}"), "404"),
        (format!("POST /decide?token={token} HTTP/1.1\r\nHost: {address}"), "403"),
        (format!("GET /trace HTTP/1.1\r\nHost: {address}"), "403"),
        (post(address, others_token).replace("/decide", "/trace"), "403"),
        (post("elsewhere.example", token).replace("/decide", "/trace"), "403"),
        (post(address, others_token).replace("/decide", "/rerun"), "403"),
        (post(address, others_token), "403"),
        (post("elsewhere.example", token), "403"),
    ] {
        assert_eq!(&ask(address, &head, &accept)[9..12], status, "{head}");
    }
    assert_eq!(project.files("goldens"), before);

    // What was on the page is no longer what would be written.
    project.scene("b", 0.75);
    assert!(ask(address, &post(address, token), &accept).contains("scenarios/b.scene differs"));
    project.gullin("test").expect(1, &[]);
    assert!(
        ask(address, &post(address, token), &accept)
            .contains("a later run has replaced this capture")
    );
    assert_eq!(project.files("goldens"), before);

    for (name, accept) in [("b", true), ("d", false)] {
        assert_eq!(
            &ask(address, &post(address, token), &decision(&project, name, accept))[9..12],
            "200"
        );
    }
    project
        .gullin("accept d --from captures")
        .expect(0, &["it was rejected in review", "wrote 0 goldens"]);
    project.gullin("test").expect(1, &["ok       b", "FAILED   d"]);
    assert!(!fs::read_to_string(project.path("captures/report.html")).unwrap().contains(token));

    // The rejection outlasts new runs, for as long as the capture is the same.
    let before = project.files("goldens");
    for command in ["accept", "accept --cause a"] {
        project.gullin(command).expect(1, &["FAILED   d", "rejected in review", "wrote 0 goldens"]);
    }
    assert_eq!(project.files("goldens"), before);
    project.scene("d", 0.875);
    project.gullin("accept").expect(0, &["wrote 1 golden"]);
}

#[test]
fn a_trace_only_reads_and_only_the_suites_own_scenarios() {
    let project = changed();
    project.gullin("test").expect(1, &[]);
    let mut server = project.start("review --no-open");
    let link = server.until("http").remove(0);
    let (address, token) = link.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
    let (head, before) = (
        format!("POST /trace HTTP/1.1\r\nHost: {address}\r\nX-Gullin-Token: {token}"),
        project.files(""),
    );
    let why = |name: &str, expression: &str| {
        let question = json!({ "name": name, "run": 0, "about": "why", "at": [0, 0], "expression": expression });
        ask(address, &head, &question.to_string())
    };
    assert!(
        why("b", "Test.entity(\"a\").transform.position.x").contains("has been 0 from the start")
    );
    assert!(why("b", "World.despawn(Test.entity(\"a\"))").starts_with("HTTP/1.1 409"));
    assert!(why("b", "Random.int(1, 6)").starts_with("HTTP/1.1 409"));
    assert!(why("../scenarios/b", "1").contains("the suite has no scenario"));
    assert_eq!(project.files(""), before);
}

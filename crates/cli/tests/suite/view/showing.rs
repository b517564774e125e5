//! What the workbench lists and plays.

use rstest::rstest;
use serde_json::{Value, json};

use super::server::Workbench;
use super::{items, mark, recording};
use crate::{Folder, run};

#[test]
fn it_lists_every_object_table_and_animation() {
    let records = Workbench::new().get("/api/records").json();
    let ids = |kind| run(&["list", "--kind", kind, "--json"]).ok().json();
    let ids = |kind| ids(kind).iter().map(|line| line["id"].clone()).collect::<Vec<_>>();
    assert_eq!(items(&records["objects"]), [ids("setup"), ids("gfx_obj")].concat());
    assert_eq!(items(&records["tables"]), ids("motion_table"));
    assert_eq!(items(&records["animations"]), ids("animation"));
    assert_eq!(records["names"]["0x02000002"], "Door");
}

#[test]
fn it_answers_as_the_commands_do() {
    let workbench = Workbench::new();
    let tables = workbench.get("/api/tables?setup=02000001").json();
    assert_eq!(items(&tables), run(&["tables", "02000001", "--json"]).ok().json());
    assert_eq!(workbench.get("/api/record?id=0300002D").json(), run(&["show", "0300002D"]).out);
    let shown = workbench.show("script=do+Wave").json();
    assert!(shown["recording"] == recording(&["-e", "do Wave"]));
}

#[test]
fn a_motion_is_played_in_its_stance() {
    let shown = Workbench::new().show("stance=SwordCombat&motion=SlashHigh").json();
    assert_eq!(shown["script"], "do SwordCombat; wait 0.8\ndo SlashHigh; wait 1.3\n");
    assert_eq!(mark(&shown["recording"], "SlashHigh done")["failed"], false);
}

#[rstest]
fn every_motion_that_is_listed_plays(#[values("02000001", "02000002")] setup: &str) {
    let (workbench, mut count) = (Workbench::new(), 0);
    let name = |of: &Value| of["name"].as_str().unwrap().to_owned();
    for stance in items(&workbench.show(&format!("setup={setup}&script=")).json()["stances"]) {
        for motion in items(&stance["motions"]) {
            let form = format!("setup={setup}&stance={}&motion={}", name(stance), name(motion));
            let recording = workbench.show(&form).json()["recording"].take();
            assert!(items(&recording["marks"]).iter().all(|it| it["failed"] == false), "{form}");
            let played = items(&recording["animations"]);
            let is_played = |id: &Value| played.iter().any(|animation| animation["id"] == *id);
            assert!(items(&motion["animations"]).iter().all(is_played), "{form}");
            count += 1;
        }
    }
    assert!(count >= 2);
}

#[rstest]
#[case::its_owner("id=09000002&shown=02000001", "0x02000002")]
#[case::the_one_that_is_shown("id=0300002D&shown=02000001", "0x02000001")]
#[case::one_with_as_many_parts("id=0300002D&shown=02000002", "0x02000001")]
fn a_table_or_an_animation_gets_an_object_that_it_fits(#[case] query: &str, #[case] setup: &str) {
    assert_eq!(Workbench::new().get(&format!("/api/object?{query}")).json(), setup);
}

#[rstest]
#[case("setup=0200FFFF", "0x0200FFFF")]
#[case("motion=Wav", "unknown motion")]
#[case("stance=BowCombat", "has no stance BowCombat")]
#[case("script=wait+1%0Adance", "line 2")]
#[case("setup=02000002&hold=02000004", "no right hand")]
#[case("fps=0", "fps")]
#[case("hold=axe", "In hand: \"axe\" isn't an id")]
#[case("table=door", "table: \"door\" isn't an id")]
#[case("reading=all", "whole or inset")]
fn what_cant_be_shown_is_explained(#[case] form: &str, #[case] message: &str) {
    Workbench::new().show(form).fails_with(422, message);
}

#[test]
fn the_arguments_say_what_is_shown_first() {
    let folder = Folder::new();
    folder.write("open.txt", "do On # </script>");
    let page = Workbench::in_folder(folder, &["open.txt", "--setup", "02000002"]).get("/").body;
    let script = json!("do On # </script>").to_string().replace('<', r"\u003c");
    assert!(page.contains(r#""setup":"0x02000002""#) && page.contains(&script));
}

#[test]
fn a_mistake_in_the_arguments_is_told_in_the_terminal() {
    run(&["view", "--no-open", "--port", "0", "-e", "do Wav"]).fails_with("unknown motion");
}

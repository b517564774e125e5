//! Puts the browser's files together as one page.

use anyhow::Result;
use serde::Serialize;

use super::recording::Recording;

const HTML: &str = include_str!("page/index.html");
const WORKBENCH_HTML: &str = include_str!("page/workbench/sidebar.html");

const PLAYER_STYLE: &[&str] = &[
    include_str!("page/player/style/base.css"),
    include_str!("page/player/style/controls.css"),
    include_str!("page/player/style/heading.css"),
    include_str!("page/player/style/stage.css"),
    include_str!("page/player/style/help.css"),
    include_str!("page/player/style/transport.css"),
    include_str!("page/player/style/lanes.css"),
    include_str!("page/player/style/inspector.css"),
    include_str!("page/player/style/small-screens.css"),
];
const WORKBENCH_STYLE: &[&str] = &[
    include_str!("page/workbench/style/status.css"),
    include_str!("page/workbench/style/sidebar.css"),
    include_str!("page/workbench/style/list.css"),
    include_str!("page/workbench/style/editing.css"),
    include_str!("page/workbench/style/small-screens.css"),
];

/// Each module comes after those that it imports.
const PLAYER: &[&str] = &[
    include_str!("page/player/dom.js"),
    include_str!("page/player/math.js"),
    include_str!("page/player/gestures.js"),
    include_str!("page/player/film.js"),
    include_str!("page/player/recording.js"),
    include_str!("page/player/camera.js"),
    include_str!("page/player/gl/shaders.js"),
    include_str!("page/player/gl/program.js"),
    include_str!("page/player/gl/uploads.js"),
    include_str!("page/player/gl/surfaces.js"),
    include_str!("page/player/gl/renderer.js"),
    include_str!("page/player/facing.js"),
    include_str!("page/player/guides.js"),
    include_str!("page/player/speaker.js"),
    include_str!("page/player/pivot.js"),
    include_str!("page/player/stage.js"),
    include_str!("page/player/lanes.js"),
    include_str!("page/player/hook-drag.js"),
    include_str!("page/player/timeline.js"),
    include_str!("page/player/findings.js"),
    include_str!("page/player/inspector.js"),
    include_str!("page/player/player.js"),
    include_str!("page/player/keys.js"),
    include_str!("page/player/address.js"),
];
const SINGLE: &[&str] = &[include_str!("page/single.js")];
const WORKBENCH: &[&str] = &[
    include_str!("page/workbench/server.js"),
    include_str!("page/workbench/saver.js"),
    include_str!("page/workbench/list.js"),
    include_str!("page/workbench/rows.js"),
    include_str!("page/workbench/script-box.js"),
    include_str!("page/workbench/wardrobe.js"),
    include_str!("page/workbench/sidebar.js"),
    include_str!("page/workbench/hook-form.js"),
    include_str!("page/workbench/hook-editor.js"),
    include_str!("page/workbench/news.js"),
    include_str!("page/workbench/status.js"),
    include_str!("page/workbench/workbench.js"),
];

/// The player with one recording, which needs nothing else.
pub(super) fn single_page(source: &str, recording: &Recording) -> Result<String> {
    #[derive(Serialize)]
    struct Data<'a> {
        source: &'a str,
        recording: &'a Recording,
    }
    fill("", &[], SINGLE, &Data { source, recording })
}

/// The player with the sidebar, which asks the server for its recordings.
pub(super) fn workbench(data: &impl Serialize) -> Result<String> {
    fill(WORKBENCH_HTML, WORKBENCH_STYLE, WORKBENCH, data)
}

/// The data goes in last, so that nothing in it is taken for a slot, and without a `<` that could
/// end its element.
fn fill(sidebar: &str, style: &[&str], modules: &[&str], data: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(data)?.replace('<', "\\u003c");
    Ok(HTML
        .replacen("<!-- sidebar -->", sidebar, 1)
        .replacen("/* style */", &[PLAYER_STYLE, style].concat().concat(), 1)
        .replacen("/* scripts */", &joined(&[PLAYER, modules].concat()), 1)
        .replacen("/* data */", &json, 1))
}

/// The modules as one, where they share a scope and need no imports. Each import is one line.
fn joined(modules: &[&str]) -> String {
    let lines = modules.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

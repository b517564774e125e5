//! Tests that the manual's links lead to files and headings that exist.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::pages;
use crate::workspace_root;

/// The names by which a link finds a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let (text, mut anchors, mut heading) =
        (fs::read_to_string(page).unwrap(), vec![], String::new());
    for event in Parser::new(&text) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(piece) | Event::Code(piece) => heading += &piece,
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let file = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    file.exists() && (anchor.is_empty() || anchors(&file).iter().any(|it| it == anchor))
}

#[test]
fn every_link_leads_to_a_file_or_a_heading() {
    let root = workspace_root();
    let crates = fs::read_dir(root.join("crates")).unwrap();
    let readmes = crates.map(|it| it.unwrap().path().join("README.md")).filter(|it| it.exists());
    let others = ["CHANGELOG.md", "CONTRIBUTING.md"].map(|name| root.join(name));
    let mut broken = Vec::new();
    for page in pages().unwrap().into_iter().chain(readmes).chain(others) {
        for event in Parser::new_ext(&fs::read_to_string(&page).unwrap(), Options::ENABLE_TABLES) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
                && !leads_somewhere(&page, &dest_url)
            {
                broken.push(format!("{}: {dest_url}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

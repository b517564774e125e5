//! `acanim view`.

use crate::Folder;

#[cfg(unix)]
#[test]
fn a_file_name_cannot_break_out_of_the_page() {
    let (folder, name) = (Folder::new(), "<!--<script>.txt");
    folder.write(name, "wait 0.1");
    folder.run(&["view", name, "-o", "page.html"]).ok();
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    assert!(
        page.contains(r"\u003c!--\u003cscript>.txt")
            && !page.contains(name)
            && !page.contains("http")
    );
}

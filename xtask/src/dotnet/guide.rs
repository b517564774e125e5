//! Does what the manual says, in a project that has a package from another source too.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::package::own_platform;
use super::{Package, Sdk};
use crate::process::{output_of, slashed};
use crate::workspace_root;

const MANUAL: &str = "docs/bindings.md";
const PROJECT: &str = "Reader";

fn blocks<'a>(text: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```").skip(1).step_by(2).filter_map(move |it| it.strip_prefix(language))
}

/// The whole programs in a page.
pub(super) fn programs(text: &str) -> impl Iterator<Item = &str> {
    blocks(text, "csharp\n").filter(|it| it.contains("using Acanim;"))
}

pub(super) fn follow(sdk: &Sdk, package: &mut Package) -> Result<()> {
    let manual = fs::read_to_string(workspace_root().join(MANUAL))?.replace('\r', "");
    let setting = blocks(&manual, "xml\n").next().context("the manual has no setting")?;
    make_project(sdk, &setting.replace("/path/to/acanim/target/nuget", &slashed(&package.feed)))?;
    // The first is the client, which has been run already.
    let programs: Vec<_> = programs(&manual).skip(1).collect();
    ensure!(programs.len() > 1, "it takes two programs to try an upgrade");
    for (index, program) in programs.iter().enumerate() {
        if index > 0 {
            package.pack_again(sdk)?;
        }
        fs::write(sdk.folder().join(PROJECT).join("Program.cs"), program)?;
        output_of(sdk.command().args(["add", PROJECT, "package", "Acanim"]))?;
        output_of(sdk.build("build").args([PROJECT, "--force"]))?;
        output_of(&mut sdk.program(PROJECT))?;
        let used = fs::read_to_string(output(sdk).join(format!("{PROJECT}.deps.json")))?;
        ensure!(used.contains(&format!("Acanim/{}", package.version())), "an old build is used");
    }
    check_missing_library(sdk)?;
    println!("the manual's programs run beside another package, each with the newest build");
    Ok(())
}

fn output(sdk: &Sdk) -> std::path::PathBuf {
    sdk.folder().join(PROJECT).join("bin/Release/net8.0")
}

fn make_project(sdk: &Sdk, setting: &str) -> Result<()> {
    let write = |name: &str, body: &str| {
        fs::create_dir(sdk.folder().join(name))?;
        let text = format!("<Project Sdk=\"Microsoft.NET.Sdk\">{body}</Project>");
        fs::write(sdk.folder().join(name).join(format!("{name}.csproj")), text)
    };
    write("Other", "")?;
    let feed = sdk.folder().join("feed");
    output_of(sdk.build("pack").args(["Other", "--output"]).arg(&feed))?;
    let mut add_source = sdk.command();
    add_source.args(["nuget", "add", "source"]).arg(&feed).args(["--configfile", "nuget.config"]);
    output_of(&mut add_source)?;
    let program = "<PropertyGroup><OutputType>Exe</OutputType></PropertyGroup>";
    let other = r#"<ItemGroup><PackageReference Include="Other" Version="1.0.0" /></ItemGroup>"#;
    Ok(write(PROJECT, &format!("{program}{setting}{other}"))?)
}

fn check_missing_library(sdk: &Sdk) -> Result<()> {
    fs::remove_dir_all(output(sdk).join("runtimes"))?;
    let complaint = String::from_utf8(sdk.program(PROJECT).output()?.stderr)?;
    let names_platforms =
        complaint.contains(&format!("This package has it for {}", own_platform()));
    ensure!(names_platforms, "without its native library, the package says:\n{complaint}");
    Ok(())
}

//! Follows the walk-throughs of `docs/modding.md` and `docs/blender.md`, as their reader would.

use rstest::rstest;

use crate::Folder;

const MODDING: &str = include_str!("../../../../docs/modding.md");
const BLENDER: &str = include_str!("../../../../docs/blender.md");
const RECORD: &str = "mod/0300002D.json";

/// How a shell's `>`, and then an editor, save text.
type Encoding = fn(&str) -> Vec<u8>;

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

fn windows_powershell(text: &str) -> Vec<u8> {
    let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The fenced blocks of a page's first section, each as its language and its lines.
fn blocks(page: &'static str) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    let walk_through = page.split("\n## ").nth(1).unwrap();
    walk_through.split("```").skip(1).step_by(2).map(|block| {
        let mut lines = block.lines();
        (lines.next().unwrap(), lines.collect())
    })
}

fn words(command: &str) -> Vec<&str> {
    let pieces = command.split('"').zip([false, true].into_iter().cycle());
    pieces
        .flat_map(
            |(it, is_quoted)| if is_quoted { vec![it] } else { it.split_whitespace().collect() },
        )
        .collect()
}

struct Reader {
    folder: Folder,
    encoding: Encoding,
    /// What the last block of commands printed.
    screen: String,
    /// The text of [`RECORD`].
    record: String,
}

impl Reader {
    fn follow(page: &'static str, folder: Folder, encoding: Encoding) -> Self {
        let (screen, record) = Default::default();
        let mut reader = Self { folder, encoding, screen, record };
        for (language, lines) in blocks(page) {
            match language {
                "sh" => {
                    reader.screen.clear();
                    lines.iter().for_each(|command| reader.enter(command));
                }
                "diff" => reader.edit(&lines),
                _ => lines.iter().for_each(|it| assert!(reader.screen.contains(it), "{it}")),
            }
        }
        reader
    }

    fn enter(&mut self, command: &str) {
        let run = match &words(command)[..] {
            ["mkdir", name] => return std::fs::create_dir(self.folder.path(name)).unwrap(),
            ["acanim", args @ .., ">", RECORD] => return self.save(self.folder.run(args).ok().out),
            // The live page needs a browser, so the same player is written out instead.
            ["acanim", args @ ..] if args.contains(&"view") => {
                self.folder.run(&[args, &["-o", "page.html"]].concat())
            }
            ["acanim", args @ ..] => self.folder.run(args),
            _ => panic!("can't follow `{command}`"),
        };
        let run = run.ok();
        self.screen.extend([run.out, run.err]);
    }

    fn edit(&mut self, diff: &[&str]) {
        let [before, after] = ['+', '-'].map(|left_out| {
            let lines = diff.iter().filter(|line| !line.starts_with(left_out));
            lines.map(|line| format!("{}\n", &line[1..])).collect::<String>()
        });
        assert_eq!(self.record.matches(&before).count(), 1, "{before}");
        self.save(self.record.replace(&before, &after));
    }

    fn save(&mut self, text: String) {
        self.folder.write(RECORD, (self.encoding)(&text));
        self.record = text;
    }
}

#[rstest]
fn the_walk_through_moves_the_attack_from_frame_15_to_12(
    #[values(utf8, windows_powershell)] encoding: Encoding,
) {
    let reader = Reader::follow(MODDING, Folder::new(), encoding);
    let packed = reader.folder.run(&["--dat", "modded.dat", "show", "0300002D", "--json"]).ok();
    let attacks = |frame: usize| packed.json()[0]["frames"][frame]["hooks"][0]["name"] == "attack";
    assert_eq!((attacks(12), attacks(15)), (true, false));
}

#[test]
fn the_guide_to_blender_ends_with_a_salute_in_a_packed_archive() {
    let (folder, salute) = (Folder::new(), crate::import::from_blender("3_new_action_24fps.glb"));
    std::fs::copy(salute, folder.path("salute.glb")).unwrap();
    let reader = Reader::follow(BLENDER, folder, utf8);
    assert!(reader.screen.contains("done     Salute"), "{}", reader.screen);
}

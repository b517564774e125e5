//! An animator's round trip through the real Blender, which `xtask/blender/animate.py` drives.

mod install;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use acanim_dat_schema::{AnimationId, Archive, Assets, Clip, Frame, sample};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::process::output_of;
use crate::products::Products;
use crate::workspace_root;

const MAX_METRES: f32 = 1e-4;
const MAX_DEGREES: f32 = 0.01;
const SALUTE: AnimationId = AnimationId(0x0300_F000);
const RIGHT_HAND: usize = 15;

/// The sample's animations that go through Blender unedited, with their actions' names.
const UNEDITED: [(&str, AnimationId); 5] = [
    ("Ready", AnimationId(0x0300_0001)),
    ("WalkForward", sample::WALK),
    ("RunForward", AnimationId(0x0300_0004)),
    ("Ready to WalkForward", AnimationId(0x0300_0007)),
    ("Wave", AnimationId(0x0300_002C)),
];

/// One frame, as Blender has it.
#[derive(Deserialize)]
struct Pose {
    root: Frame,
    parts: Vec<Frame>,
}

/// The program, and the folder that it is run in. The files stay there, to be looked at.
struct Studio {
    program: PathBuf,
    folder: PathBuf,
}

pub(crate) fn run(products: &Products) -> Result<()> {
    let target = workspace_root().join("target");
    let python = install::python_with_blender(&target.join("blender-venv"))?;
    let studio = Studio::new(products.program()?, target.join("blender"))?;
    studio.acanim(&["export", "--rig", "--all", "-o", "rig.glb"])?;
    let script = workspace_root().join("xtask").join("blender").join("animate.py");
    output_of(Command::new(python).arg(script).arg(&studio.folder))?;
    check_unedited(&studio)?;
    ["salute.glb", "salute.gltf"].into_iter().try_for_each(|file| check_salute(&studio, file))
}

impl Studio {
    fn new(program: PathBuf, folder: PathBuf) -> Result<Self> {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        Ok(Self { program, folder })
    }

    fn acanim(&self, args: &[&str]) -> Result<String> {
        let mut command = Command::new(&self.program);
        output_of(command.args(args).env_remove("ACANIM_DAT").current_dir(&self.folder))
    }

    /// Imports a take into a folder that is named for its file.
    fn import(&self, file: &str, take: &str, id: AnimationId, more: &[&str]) -> Result<()> {
        let (id, folder) = (id.to_string(), file.replace('.', "-"));
        let args = ["import", file, "--take", take, "--id", &id, "-o", &folder];
        self.acanim(&[&args, more].concat()).map(drop)
    }

    /// Packs what was imported from `file`, and returns the archive.
    fn pack(&self, file: &str) -> Result<PathBuf> {
        let folder = file.replace('.', "-");
        let archive = format!("{folder}.dat");
        self.acanim(&["pack", &folder, "-o", &archive])?;
        Ok(self.folder.join(archive))
    }
}

fn check_unedited(studio: &Studio) -> Result<()> {
    for (take, id) in UNEDITED {
        studio.import("unedited.glb", take, id, &[])?;
    }
    let (before, after) = (sample::assets()?, Archive::open(studio.pack("unedited.glb")?)?);
    let (after, mut worst) = (Assets::new(after), Worst::default());
    for (take, id) in UNEDITED {
        let [before, after] = [before.load::<Clip>(id)?, after.load::<Clip>(id)?];
        worst.add_keyframes(&keyframes(&after), &keyframes(&before)).context(take)?;
        for keyframe in 0..before.frame_count() {
            let step = |clip: &Clip| clip.root_step(keyframe).copied().unwrap_or_default();
            worst.add(step(&after), step(&before));
        }
    }
    worst.report(&format!("{} unedited actions", UNEDITED.len()))
}

fn check_salute(studio: &Studio, file: &str) -> Result<()> {
    let mut poses: Vec<Pose> =
        serde_json::from_slice(&fs::read(studio.folder.join("salute.json"))?)?;
    let end = poses.pop().context("Blender gave no poses")?;
    let highest = poses.iter().map(|pose| pose.parts[RIGHT_HAND].origin.z).fold(0.0, f32::max);
    ensure!(highest > end.parts[RIGHT_HAND].origin.z + 0.5, "the hand didn't follow its arm up");
    ensure!(end.root.origin.y > 0.5, "the root didn't step forwards");

    studio.import(file, "Salute", SALUTE, &["--motion", "Salute"])?;
    let archive = studio.pack(file)?;
    let salute = Assets::new(Archive::open(&archive)?).load::<Clip>(SALUTE)?;
    let mut worst = Worst::default();
    worst.add_keyframes(
        &keyframes(&salute),
        &Vec::from_iter(poses.into_iter().map(|it| it.parts)),
    )?;
    worst.add(root_after(studio, &archive, "do Salute; wait 2")?, end.root);
    worst.report(&format!("a new emote in {file}, packed and played"))
}

fn root_after(studio: &Studio, archive: &Path, script: &str) -> Result<Frame> {
    let archive = archive.to_string_lossy();
    let timeline = studio.acanim(&["--dat", &archive, "--json", "play", "-e", script])?;
    let end = timeline.lines().last().context("the timeline is empty")?;
    Ok(serde_json::from_str::<Pose>(end)?.root)
}

fn keyframes(clip: &Clip) -> Vec<Vec<Frame>> {
    let parts =
        |keyframe| (0..clip.part_count()).filter_map(|it| clip.part(keyframe, it)).collect();
    (0..clip.frame_count()).map(parts).collect()
}

/// The largest differences so far.
#[derive(Default)]
struct Worst {
    metres: f32,
    degrees: f32,
}

impl Worst {
    fn add(&mut self, actual: Frame, expected: Frame) {
        let turn = actual.rotation.conjugate() * expected.rotation;
        self.metres = self.metres.max(actual.origin.distance(expected.origin));
        self.degrees = self.degrees.max(2.0 * turn.xyz().length().atan2(turn.w.abs()).to_degrees());
    }

    fn add_keyframes(&mut self, actual: &[Vec<Frame>], expected: &[Vec<Frame>]) -> Result<()> {
        let is_same_size = actual.iter().map(Vec::len).eq(expected.iter().map(Vec::len));
        ensure!(is_same_size, "it has another number of keyframes or of parts");
        let pairs = actual.iter().flatten().zip(expected.iter().flatten());
        pairs.for_each(|(&actual, &expected)| self.add(actual, expected));
        Ok(())
    }

    fn report(&self, what: &str) -> Result<()> {
        let found =
            format!("{what}: off by up to {:.4} mm and {:.4}°", self.metres * 1e3, self.degrees);
        ensure!(self.metres <= MAX_METRES && self.degrees <= MAX_DEGREES, "{found}");
        println!("{found}");
        Ok(())
    }
}

//! Which node is the root, and which is each part. Only names tell, since Blender reorders nodes
//! and drops everything else that could.

use std::collections::{BTreeMap, BTreeSet};

use acanim_dat_schema::DataId;
use anyhow::{Result, bail, ensure};

use super::{File, listed, without_copy_number};

pub(crate) struct Cast {
    /// Without one, the parts are relative to the world.
    pub(crate) root: Option<usize>,
    /// Each part's node, by the part's number.
    pub(crate) parts: BTreeMap<usize, usize>,
    /// The Setup that a rig is named for.
    pub(crate) setup: Option<DataId>,
}

impl File {
    /// Where a name comes twice, as after a second import, the copy that `animated` nodes move is
    /// the one that is meant.
    pub(super) fn cast(&self, animated: &BTreeSet<usize>) -> Result<Cast> {
        let root = self.find_root(animated)?;
        let mut namesakes: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for node in 0..self.json.nodes.len() {
            self.part_number(node).inspect(|&part| namesakes.entry(part).or_default().push(node));
        }
        ensure!(
            !namesakes.is_empty(),
            "it has no nodes named part_0, part_1 and so on: start from a file of `acanim export`, \
             and keep the parts' names"
        );
        let mut parts = BTreeMap::new();
        for (part, mut nodes) in namesakes {
            prefer(&mut nodes, |node| root.is_some_and(|root| self.is_under(node, root)));
            prefer(&mut nodes, |node| self.json.nodes[node].mesh.is_some());
            prefer(&mut nodes, |node| self.tree.chain(node).any(|it| animated.contains(&it)));
            parts.extend(self.only(&nodes, &format!("part {part}"))?.map(|node| (part, node)));
        }
        let setup = root.into_iter().flat_map(|root| self.tree.chain(root)).find_map(|node| {
            without_copy_number(self.name_of(node)).strip_prefix("setup_")?.parse().ok()
        });
        Ok(Cast { root, parts, setup })
    }

    fn part_number(&self, node: usize) -> Option<usize> {
        without_copy_number(self.name_of(node)).strip_prefix("part_")?.parse().ok()
    }

    fn is_root(&self, node: usize) -> bool {
        without_copy_number(self.name_of(node)) == "root"
    }

    fn is_under(&self, node: usize, ancestor: usize) -> bool {
        self.tree.chain(node).any(|it| it == ancestor)
    }

    /// The nodes that can move a root or a part: those, their skins' joints, and all above them.
    pub(super) fn movers(&self) -> BTreeSet<usize> {
        let count = self.json.nodes.len();
        let named = (0..count).filter(|&it| self.is_root(it) || self.part_number(it).is_some());
        let skins: BTreeSet<_> = named.clone().filter_map(|it| self.json.nodes[it].skin).collect();
        let joints = skins.into_iter().filter_map(|skin| self.json.get(skin));
        let joints = joints.flat_map(|skin| &skin.joints).map(|joint| joint.value());
        self.with_ancestors(named.chain(joints.filter(|&joint| joint < count)))
    }

    pub(super) fn with_ancestors(&self, nodes: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        for node in nodes {
            self.tree.chain(node).take_while(|&it| found.insert(it)).for_each(drop);
        }
        found
    }

    fn find_root(&self, animated: &BTreeSet<usize>) -> Result<Option<usize>> {
        let mut roots: Vec<_> = (0..self.json.nodes.len()).filter(|&it| self.is_root(it)).collect();
        let above_animated = self.with_ancestors(animated.iter().copied());
        prefer(&mut roots, |root| {
            above_animated.contains(&root) || self.tree.chain(root).any(|it| animated.contains(&it))
        });
        // An armature with a root bone may itself be under the exported root.
        let outer = self.with_ancestors(roots.iter().filter_map(|&root| self.tree.parent(root)));
        prefer(&mut roots, |root| !outer.contains(&root));
        self.only(&roots, "the root")
    }

    fn only(&self, nodes: &[usize], role: &str) -> Result<Option<usize>> {
        if let [_, _, ..] = nodes {
            let names = listed(nodes.iter().map(|&node| self.name_of(node)));
            bail!("any of {names} could be {role}: delete or rename all but one");
        }
        Ok(nodes.first().copied())
    }
}

/// Keeps the nodes that are wanted, unless none is.
fn prefer(nodes: &mut Vec<usize>, is_wanted: impl Fn(usize) -> bool) {
    if nodes.iter().any(|&node| is_wanted(node)) {
        nodes.retain(|&node| is_wanted(node));
    }
}

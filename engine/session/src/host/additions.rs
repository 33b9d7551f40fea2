//! Telling Sindri's members from Gullin's own.

use std::collections::BTreeSet;

use gullin_decay::Api;

use crate::game::Game;

/// Sindri's members. Each line has an owner and some of its members, and a function has its number of
/// parameters after a `/`.
const SINDRI_MEMBERS: &str = include_str!("sindri-members.txt");

/// Marks every member that is not in that list as an addition.
pub(super) fn mark(api: &mut Api<Game>) {
    let mut paths = BTreeSet::new();
    for (owner, members) in SINDRI_MEMBERS.lines().filter_map(|line| line.split_once(": ")) {
        let owner = match owner {
            "this" => "",
            "this.light2d" => "Light2d",
            "this.particles" => "Particles",
            other => other.trim_start_matches("this."),
        };
        paths.insert(owner.to_owned());
        for name in members.split(' ').filter_map(|member| member.split('/').next()) {
            paths.insert(if owner.is_empty() {
                name.to_owned()
            } else {
                format!("{owner}.{name}")
            });
        }
    }
    api.mark_additions(|path| paths.contains(path));
}

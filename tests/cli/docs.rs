//! The commands that the manual shows, run page by page in an empty folder.
//!
//! Each `knightlab` line of an `sh` block must succeed. A block with `title="FILE"` is saved first.
//! No shell reads the lines, so they may hold quotes and comments, but no pipes or variables.

use std::fs;
use std::path::{Path, PathBuf};

use crate::lab::Lab;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap();
    let paths = docs.map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([root.join("README.md")]).collect()
}

/// Returns the number of commands run.
fn follow(page: &Path) -> usize {
    let (lab, text, mut count) = (Lab::new(), fs::read_to_string(page).unwrap(), 0);
    let blocks = text.split("```").skip(1).step_by(2);
    for (info, body) in blocks.map(|block| block.split_once('\n').unwrap()) {
        if let Some((_, title)) = info.split_once("title=") {
            lab.write(title.trim_matches('"'), body);
        }
        let commands = body
            .lines()
            .filter_map(|line| line.strip_prefix("knightlab "));
        for arguments in commands.filter(|_| info == "sh") {
            let output = lab.command(arguments).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{page:?}: {arguments}\n{said}");
            count += 1;
        }
    }
    count
}

#[test]
fn every_command_shown_succeeds() {
    assert!(pages().iter().map(|page| follow(page)).sum::<usize>() > 10);
}

#[test]
fn every_page_is_listed_and_every_link_leads_somewhere() {
    let readme = include_str!("../../README.md");
    for page in pages() {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(
            name == "README.md" || readme.contains(&format!("(docs/{name})")),
            "{name}"
        );
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            let exists = target.contains("://") || page.with_file_name(target).exists();
            assert!(exists, "{name} links to {target}");
        }
    }
}

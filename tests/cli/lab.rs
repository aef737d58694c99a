//! An empty folder in which to run knightlab.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub struct Lab {
    folder: TempDir,
    /// Stands for the user's cache, which holds the record of what `-o` wrote.
    cache: TempDir,
}

/// What a command left behind.
#[derive(Debug)]
pub struct Reply {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A CSV row, by column name.
pub type Row = HashMap<String, String>;

/// The emulator, if any, that must start a binary built for another processor.
pub fn runner() -> String {
    std::env::var("KNIGHTLAB_TEST_RUNNER").unwrap_or_default()
}

/// The words that start knightlab with these arguments.
pub fn command_line(arguments: &str) -> Vec<String> {
    let mut words = shlex::split(&runner()).unwrap();
    words.push(env!("CARGO_BIN_EXE_knightlab").to_owned());
    words.extend(shlex::split(arguments).unwrap());
    words
}

impl Lab {
    pub fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            cache: TempDir::new().unwrap(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    #[track_caller]
    pub fn rows(&self, name: &str) -> Vec<Row> {
        let text = self.read(name);
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// knightlab with these arguments, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let words = command_line(arguments);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(self.folder.path());
        command.env("XDG_CACHE_HOME", self.cache.path());
        command.env("LOCALAPPDATA", self.cache.path());
        command
    }

    /// Runs a command that must end with `status`.
    #[track_caller]
    pub fn exits(&self, status: i32, arguments: &str) -> Reply {
        let output = self.command(arguments).output().unwrap();
        let reply = Reply {
            status: output.status.code(),
            out: String::from_utf8_lossy(&output.stdout).into_owned(),
            err: String::from_utf8_lossy(&output.stderr).into_owned(),
        };
        assert_eq!(reply.status, Some(status), "{arguments}\n{}", reply.err);
        reply
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Reply {
        self.exits(0, arguments)
    }

    /// Runs a command that must be refused as bad input, with each of `words` in its message.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let message = self.exits(2, arguments).err;
        for word in words {
            assert!(message.contains(word), "no `{word}` in:\n{message}");
        }
    }
}

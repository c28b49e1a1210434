//! Commands as a user would type them.

use itertools::Itertools;

/// `provender` and these words, quoted for a POSIX shell.
pub fn quoted(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./=,:+%@".contains(letter);
    let quote = |word: &str| match shlex::try_quote(word) {
        // `shlex` would quote every PATH=VALUE, which a shell reads as an assignment only before the command's name.
        Ok(quoted) if word.is_empty() || word.starts_with('=') || !word.chars().all(plain) => quoted.into_owned(),
        _ => word.to_owned(),
    };
    format!("provender {}", words.into_iter().map(|word| quote(word.as_ref())).join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_back_the_same_words() {
        let words = ["run", "Zoë's game.toml", "--set", "party.*.size=14", "name=$(a); `b` \"c\"", "", "=1+1"];
        let command = quoted(words);
        assert_eq!(shlex::split(&command).unwrap()[1..], words);
        assert!(command.contains("'party.*.size=14'"), "{command}");
    }
}

//! The text of a cell as a name, a number or a few numbers.

use std::fmt::Display;
use std::ops::RangeInclusive;

use hitframe_shared::limits::MAX_NAME_CHARS;

use crate::problem::quoted;
use crate::suggest::suggestion_or_list;

/// What people put between the items of a list, beside spaces.
pub(crate) const LIST_SEPARATORS: &[char] = &[',', ';', '|', '\n', '，', '；', '、'];

/// The text of a cell that is not empty.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub text: &'a str,
    /// Whether the table is of a kind that is saved where the comma is the decimal mark.
    pub decimal_comma: bool,
}

impl Field<'_> {
    pub fn name(self) -> Result<String, String> {
        if self.text.chars().nth(MAX_NAME_CHARS).is_some() {
            Err(format!("{} is longer than {MAX_NAME_CHARS} characters", quoted(self.text)))
        } else if self.text.contains(char::is_control) {
            Err(format!("{} holds a line break or another control character", quoted(self.text)))
        } else {
            Ok(self.text.into())
        }
    }

    /// The text as one of the program's own words, which are lower-case ASCII.
    pub fn keyword(self) -> String {
        self.text.chars().map(narrowed).flat_map(char::to_lowercase).collect()
    }

    /// What the word stands for among `choices`, each of which is a `kind` of thing.
    pub fn one_of<T: Copy>(self, kind: &str, choices: &[(&str, T)]) -> Result<T, String> {
        let word = self.keyword();
        choices.iter().find(|(name, _)| *name == word).map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            format!("unknown {kind} {}{}", quoted(self.text), suggestion_or_list(self.text, &names))
        })
    }

    /// Which of `words` it lists. It may also say `all` or `none`.
    pub fn flags<const N: usize>(self, words: [&str; N]) -> Result<[bool; N], String> {
        let each = words.into_iter().zip(0..).map(|(word, bit)| (word, 1 << bit));
        let choices: Vec<(&str, u32)> = each.chain([("all", u32::MAX), ("none", 0)]).collect();
        let listed = self.text.split(LIST_SEPARATORS).flat_map(str::split_whitespace).map(unwrapped);
        let bits = listed
            .filter(|&word| !matches!(word, "" | "0"))
            .map(|text| Self { text, ..self }.one_of("word", &choices))
            .try_fold(0, |bits, one| one.map(|one| bits | one))?;
        Ok(std::array::from_fn(|bit| bits & 1 << bit != 0))
    }

    pub fn whole<T: TryFrom<i64> + PartialOrd + Display>(self, range: RangeInclusive<T>) -> Result<T, String> {
        let number = self.whole_or_not()?;
        // A formula may give 30.000000000000004.
        if (number - number.round()).abs() > 1e-9 {
            return Err(format!("{} is not a whole number", quoted(self.text)));
        }
        let whole = T::try_from(number.round() as i64).ok().filter(|whole| range.contains(whole));
        whole.ok_or_else(|| out_of_range(self.text, &range))
    }

    pub fn real(self, range: RangeInclusive<f32>) -> Result<f32, String> {
        // Where a thousand is too much anyway, `1,250` has only one reading.
        let marks = if self.decimal_comma { ",." } else { "," };
        let text = self.keyword();
        let is_in_range = |mark| real(&text.replace(mark, ""), &range).is_ok();
        if *range.end() > 1_000.0 && marks.chars().any(|mark| is_grouped(&text, mark) && is_in_range(mark)) {
            let fix = "leave out a separator, and write more or fewer than three decimals";
            return Err(format!("{} may have decimals or a thousands separator; {fix}", quoted(self.text)));
        }
        real(self.text, &range)
    }

    /// Points of a resource or a guard, which are written as hit points are but may have a fraction.
    pub fn points(self, range: RangeInclusive<f32>) -> Result<f32, String> {
        within(self.whole_or_not()?, self.text, &range)
    }

    /// Exactly `N` numbers. `form` shows the user what they are, as in `X Y Z`.
    pub fn reals<const N: usize>(self, form: &str, range: RangeInclusive<f32>) -> Result<[f32; N], String> {
        let mut parts: Vec<_> = self.parts().collect();
        if N > 1 && parts.len() == 1 && !self.decimal_comma {
            parts = parts[0].split(',').collect();
        }
        if parts.len() != N {
            return Err(format!("write `{form}` with spaces between the numbers, not {}", quoted(self.text)));
        }
        let mut numbers = [0.0; N];
        for (number, part) in numbers.iter_mut().zip(parts) {
            *number = real(part, &range)?;
        }
        Ok(numbers)
    }

    /// Whether it is `0` or `0 0 0`, which people type for "none".
    pub fn is_zero(self) -> bool {
        self.parts().flat_map(|part| part.split(',')).all(|part| number(part) == Ok(0.0))
    }

    /// Its words, whether written `0 1,5 2`, `0, 1.5, 2` or `(0, 1.5, 2)`.
    fn parts(&self) -> impl Iterator<Item = &str> {
        let words = self.text.split(|letter: char| letter.is_whitespace() || "()[]{};|，".contains(letter));
        words.map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty())
    }

    /// Counts run into the thousands, so in them a mark before three digits is for grouping if it can be.
    fn whole_or_not(self) -> Result<f64, String> {
        let text = self.keyword();
        if !self.decimal_comma && is_grouped(&text, ',') {
            number(&text.replace(',', ""))
        } else if self.decimal_comma && (is_grouped(&text, ',') || is_grouped(&text, '.')) {
            Err(format!("{} may have decimals or a thousands separator; write it with neither", quoted(self.text)))
        } else {
            number(self.text)
        }
    }
}

/// An item of a list without the quotes and brackets of `["jab","heavy"]`, as ET and JSON write one.
pub(crate) fn unwrapped(item: &str) -> &str {
    item.trim_matches(|letter: char| letter.is_whitespace() || "\"'“”[]{}".contains(letter))
}

/// The ASCII twin of a typographic minus, or of a full-width character as East Asian keyboards type them.
pub(super) fn narrowed(letter: char) -> char {
    match letter {
        '−' => '-',
        '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
        _ => letter,
    }
}

/// Whether the text is digits in groups of three, as in `12,500`.
fn is_grouped(text: &str, mark: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(mark).is_some_and(|(head, rest)| {
        let leads = (1..=3).contains(&head.len()) && is_digits(head) && !head.starts_with('0');
        leads && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
    })
}

fn real(text: &str, range: &RangeInclusive<f32>) -> Result<f32, String> {
    within(number(text)?, text, range)
}

fn within(number: f64, text: &str, range: &RangeInclusive<f32>) -> Result<f32, String> {
    // Adding 0 makes -0 and 0 the same bytes in a pack.
    Some(number as f32 + 0.0).filter(|real| range.contains(real)).ok_or_else(|| out_of_range(text, range))
}

fn number(text: &str) -> Result<f64, String> {
    let parsed =
        text.parse().or_else(|_| text.chars().map(narrowed).collect::<String>().replace(',', ".").parse::<f64>());
    parsed.ok().filter(|number| number.is_finite()).ok_or_else(|| {
        let advice = if text.starts_with('=') {
            "; a text table holds values, not formulas"
        } else if text.contains(|letter: char| letter.is_ascii_digit()) {
            "; write it with no unit and no thousands separator"
        } else {
            ""
        };
        format!("{} is not a number{advice}", quoted(text))
    })
}

fn out_of_range<T: Display>(text: &str, range: &RangeInclusive<T>) -> String {
    format!("{} is out of range: it must be from {} to {}", quoted(text), range.start(), range.end())
}

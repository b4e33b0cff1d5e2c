//! Rules about the text itself, in any kind of member.

mod doubts;
mod duplicate_keyword;
mod duplicate_name;
pub(super) mod instream_data_cut_short;
mod invalid_value;
mod lower_case;
mod missing_keyword;
mod not_checked;
mod syntax;
mod text_past_column_72;
mod unknown_keyword;
pub(super) mod unused_suppression;

rules![
    syntax,
    unknown_keyword,
    missing_keyword,
    invalid_value,
    duplicate_keyword,
    duplicate_name,
    text_past_column_72,
    lower_case,
    instream_data_cut_short,
    not_checked,
    unused_suppression
];

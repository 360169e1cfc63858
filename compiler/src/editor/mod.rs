//! What an editor asks about a title, as plain values.

//! A title for proof-reading, even a half-written one.

//! What a frontend asks of a game, as plain data.

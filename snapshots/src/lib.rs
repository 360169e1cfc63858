//! Snapshot tests of railspec. They are all under `tests/`.

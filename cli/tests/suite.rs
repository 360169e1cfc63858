//! The tests of the command. They are one binary, since each further one would be linked and run by itself.

mod authoring;
mod boom;
mod build;
mod check;
mod mishaps;
mod play;
mod proof;
mod render;
mod replay;
mod report;
mod routes;
mod serve;
mod served;
mod simulate;

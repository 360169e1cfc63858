//! The lessons of the codes that come from reading a title, and so have no check of their own.

use crate::report::Lesson;

pub(super) const LESSONS: &[Lesson] = &[
    lesson! { @value
        /// The file may be missing, locked, or saved in an old encoding such as Latin-1. Save it as UTF-8.
        Unreadable,
        "",
        ""
    },
    lesson! { @value
        /// A title is a folder of `.rail` files, one of which has the `title` statement. Where several files of a
        /// folder have one, each is a title by itself. If that folder has other files too, nothing says whose parts
        /// they are, and none of its titles is read. A backup such as `title copy.rail` is the usual cause.
        NoTitle,
        "",
        ""
    },
    lesson! { @value
        /// `extends` takes a path from the folder of the title, or the name of a bundled title. A chain of them cannot
        /// lead back to where it began.
        BadExtends,
        r#"title "Variant" extends "../smaple""#,
        r#"title "Variant" extends "../sample""#
    },
    lesson! { @value
        /// A file may open with the version of the language that it is written in. This railspec reads version 1.
        Version,
        "railspec 2",
        "railspec 1"
    },
    lesson! { @value
        /// A field is its name and then its value, with no `=` or `:`. Brackets, braces and quotes come in pairs, and a
        /// statement ends at `;` or with its line.
        Syntax,
        "train 2 { cost = 90 }",
        "train 2 { cost 90 }"
    },
    lesson! { @value
        /// Each statement has one form, which the report shows. Most often a part is missing, or the parts are in the
        /// wrong order.
        Malformed,
        "hex B2 { terrain water }",
        "hex B2 { terrain water 40 }"
    },
    lesson! { @value
        /// Nothing is passed over in silence: a line that starts with an unknown word is an error, in a map and in an
        /// example too.
        UnknownStatement,
        "map { impasable B2 e }",
        "map { impassable B2 e }"
    },
    lesson! { @value
        /// Every field and column is one that the reference lists, or a `define` of the title such as `company.grant`.
        /// A column headed `note` is the one exception.
        UnknownField,
        "train 2 { rust_on 5 }",
        "train 2 { rusts_on 5 }"
    },
    lesson! { @value
        /// The place decides what a name must be, so a phase cannot stand where a train is needed. Names are looked up
        /// in the whole title, with all its options. Case counts.
        UnknownName,
        "train 2 { rusts_on late }",
        "train 2 { rusts_on 5 }"
    },
    lesson! { @value
        /// Two things of different kinds may share a name. Where both would fit, say which is meant.
        AmbiguousName,
        "private NR { cost 40; income 5 }
    define favourite NR",
        "private NR { cost 40; income 5 }
    define favourite company(NR)"
    },
    lesson! { @value
        /// A hex is a letter and a number that lie on the grid of the map, a row of `players` is a number, and no name
        /// may be a word of the language.
        BadName,
        "map { C2 }",
        "map { C1 }"
    },
    lesson! { @value
        /// A later value never wins in silence. A hex, field, border, side or piece of track is given once; a variant
        /// changes it inside an `option` or a `when`.
        Duplicate,
        "tile X1 { green; count 1; city 30 to 0 1 1 }",
        "tile X1 { green; count 1; city 30 to 0 1 3 }"
    },
    lesson! { @value
        /// Money, percentages, yes or no, companies and lists are different types, and none turns into another by
        /// itself.
        WrongType,
        "rules { float_at 50 }",
        "rules { float_at 50% }"
    },
    lesson! { @value
        /// Arithmetic is exact, and rule books differ in how they round. So a formula that divides has to say which
        /// way.
        NotWhole,
        "dividend half { keeps revenue / 2; moves none }",
        "dividend half { keeps round_down(revenue / 2); moves none }"
    },
    lesson! { @value
        /// `by` a phase or colour takes the latest case that has been reached, and needs the first. `by` anything else
        /// needs every case, or `else`.
        MissingCase,
        "train 2 { count by player_count (2: 3, 3: 4) }",
        "train 2 { count by player_count (2: 3, else: 4) }"
    },
    lesson! { @value
        /// There is no recursion, so every formula comes to an end. To build on an earlier value, keep it in a `state`.
        Circular,
        "define grant grant + 10",
        "define grant 10"
    },
    lesson! { @value
        /// Amounts cannot be negative, a percentage is at most 100, and the language guide lists the limits on sizes.
        OutOfRange,
        "rules { float_at 160% }",
        "rules { float_at 60% }"
    },
    lesson! { @value
        /// Every title needs players, trains, phases, companies, a market, tiles and a map. Each that is missing is
        /// reported once.
        MissingSection,
        "",
        ""
    },
    lesson! { @value
        /// An example is played by the real engine. The report gives the step, and what was expected and found, or why
        /// a move was refused. Either the example or the title is wrong.
        ExampleFailed,
        r#"example "Cash" { players Ann Bob; expect Ann.cash == 500 }"#,
        r#"example "Cash" { players Ann Bob; expect Ann.cash == 600 }"#
    },
    lesson! { @value
        /// The report gives what was expected and found, after any single edits with which all holds. An erratum
        /// also fails if the title does what its source `says`: the title may have copied the mistake.
        ClaimFailed,
        r#"claim "Cash" { source "Rule book"; players 2; expect setup.cash == 500 }"#,
        r#"claim "Cash" { source "Rule book"; players 2; expect setup.cash == 600 }"#
    },
];

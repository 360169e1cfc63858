//! A train's card has a front, and the other sides name it.

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// `side_of` names the front of the card that a train is printed on. The front has the `count` of the cards, and
    /// is the side of no other train.
    BadSide,
    bad "train 3/5 { side_of 4; cost 280; reach 5; counted_stops 3; count 2 }",
    good "train 3/5 { side_of 4; cost 280; reach 5; counted_stops 3 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, train) in game.trains.in_play() {
        let Some(front) = train.side_of else { continue };
        let (here, name) = (check.field(id, "side_of"), &game.trains[front].id);
        if front == id {
            let message = format!("the {name}-train is a side of itself");
            check.flag(row(id), here, message, "name the train on the front of its card");
        } else if game.trains[front].side_of.is_some_and(|next| next != front && (next != id || front < id)) {
            let message = format!("the {}-train is a side of the {name}-train, which is a side itself", train.id);
            let there = check.field(front, "side_of");
            check.flag(row(id), here, message, "all the sides of a card name its front").beside(
                "this side",
                there,
                "and this",
            );
        } else if let Some(count) = check.origin(id, "count").filter(|_| game.trains[front].side_of.is_none()) {
            let message = format!("the {}-train has a count, but is printed on the {name}-train's cards", train.id);
            check.flag(row(id), count.span, message, format!("take it out: the count of the {name}-train is for both"));
        }
    }
}

//! Exact arithmetic, in which `unlimited` stays unlimited. `None` is an overflow or a division by 0.

use super::{UNLIMITED, Value};

#[inline]
pub fn add(a: Value, b: Value) -> Option<Value> {
    if a == UNLIMITED || b == UNLIMITED { Some(UNLIMITED) } else { a.checked_add(b) }
}

#[inline]
pub fn subtract(a: Value, b: Value) -> Option<Value> {
    if a == UNLIMITED && b != UNLIMITED { Some(UNLIMITED) } else { a.checked_sub(b) }
}

#[inline]
pub fn multiply(a: Value, b: Value) -> Option<Value> {
    if (a == UNLIMITED || b == UNLIMITED) && a.min(b) > 0 { Some(UNLIMITED) } else { a.checked_mul(b) }
}

/// Rounds down.
#[inline]
pub fn divide(a: Value, b: Value) -> Option<Value> {
    if a == UNLIMITED && (1..UNLIMITED).contains(&b) {
        return Some(UNLIMITED);
    }
    let is_inexact = a.checked_rem(b)? != 0 && (a < 0) != (b < 0);
    Some(a / b - Value::from(is_inexact))
}

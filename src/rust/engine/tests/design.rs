//! Designed boards. The boards here are a promise to users: if one changes, fix the code.

mod common;

use chancegames_engine::cl::*;
use chancegames_engine::Progress;
use common::*;

fn design(spinner: Spinner, rules: Rules, order: Order) -> Vec<(u32, u32)> {
    let squares = u64::from(order.n_cols).pow(2);
    let bare = Course::new(Board::new(squares, []).unwrap(), spinner, rules).unwrap();
    match design_board(&bare, order, key(1), &mut Progress::unwatched()).unwrap() {
        Design::Found(board) => board.jumps().collect(),
        other => panic!("{other:?}"),
    }
}

const SMALL: Order = Order {
    n_cols: 7,
    n_chutes: 4,
    n_ladders: 3,
    n_players: 2,
    mean_turns: 30.0,
    tolerance: 0.002,
};

#[test]
fn a_key_gives_the_same_board_for_ever() {
    let die = || Spinner::new(&DIE).unwrap();
    let usual = Order { n_cols: 10, n_chutes: 10, n_ladders: 9, n_players: 1, ..SMALL };
    let boards = [
        design(die(), Rules::STANDARD, usual),
        design(die(), Rules::STANDARD, SMALL),
        design(die(), Rules { again_on: vec![6], bump: true, ..Rules::STANDARD }, SMALL),
    ];
    #[rustfmt::skip]
    let expected: [&[(u32, u32)]; 3] = [
        &[
            (6, 25), (8, 46), (9, 28), (20, 2), (21, 60), (22, 3), (26, 7), (31, 51), (33, 11), (44, 99),
            (52, 48), (64, 36), (67, 93), (72, 90), (80, 38), (85, 97), (87, 55), (91, 73), (98, 65),
        ],
        &[(2, 18), (8, 37), (15, 13), (19, 7), (31, 45), (42, 28), (47, 17)],
        &[(2, 33), (11, 5), (18, 34), (19, 1), (20, 6), (27, 29), (48, 21)],
    ];
    assert_eq!(boards, expected);
}

/// Platforms differ in the last digits of a sum or a logarithm, as these weights do.
#[test]
fn the_last_digits_do_not_decide_the_search() {
    let with_error = |error: f64| {
        let weights = [1.0, 1.0 + error, 1.0, 2.0 - error, 1.0, 1.0 + 2.0 * error];
        design(Spinner::weighted(&DIE, &weights).unwrap(), Rules::STANDARD, SMALL)
    };
    let board = with_error(0.0);
    for error in [2e-16, -1e-15, 1e-14] {
        assert_eq!(with_error(error), board);
    }
}

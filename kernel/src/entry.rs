//! The way into an instruction set: one function for each step of the kernel, so that a profile
//! shows each step by its name.

/// Defines [`Entry`], and the macro that implements it.
macro_rules! steps {
    ($($step:ident)*) => {
        /// Each method runs `work` in a function of that name, which may use this instruction set.
        pub(crate) trait Entry {
            $(fn $step<S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R;)*
        }

        /// The methods of [`Entry`]. `method` is a macro that writes one, given its name.
        macro_rules! entry_methods {
            ($method:ident) => { $($method!($step);)* };
        }
    };
}

steps! {
    load_grids load_nodes make_guesses clear_boxes limit_triads quick_sweep sweep judge
    apply_rules trace mark_narrow_cells mark_lonely_cells mark_first_narrowest_cell note_guesses
    store_nodes store_nodes_and_grids store_grids
    propagate_board choose_cell
}

/// A method of [`Entry`], for an instruction set that every processor of the target has.
macro_rules! plain_entry {
    ($step:ident) => {
        #[inline(never)]
        fn $step<S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
            work(state)
        }
    };
}

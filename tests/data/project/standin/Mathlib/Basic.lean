module

/-! A stand-in for Mathlib: one theorem, and a `lemma` command of the same shape. -/

public section

/-- Another word for `theorem`. -/
syntax (name := lemma) declModifiers group("lemma " declId declSig declVal) : command

open Lean in
@[macro «lemma»] meta def asTheorem : Macro := fun stx ↦
  let body := #[mkAtomFrom stx[1][0] "theorem", stx[1][1], stx[1][2], stx[1][3]]
  return mkNode `Lean.Parser.Command.declaration #[stx[0], mkNode `Lean.Parser.Command.theorem body]

theorem Nat.le_add_self' (n : Nat) : n ≤ n + n := Nat.le_add_right n n

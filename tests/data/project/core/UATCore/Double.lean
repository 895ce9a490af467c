module

/-! Doubling. -/

@[expose] public section

namespace UAT

/-- Twice a number. -/
def double (n : Nat) : Nat := n + n

/-- Four times a number. -/
def quadruple (n : Nat) : Nat := double (double n)

/-- A number with a proof about it. -/
structure Positive where
  /-- The number. -/
  value : Nat
  /-- The proof. -/
  pos : 0 < value

section Bounds

variable {n : Nat} (hn : 0 < n)

private theorem double_ne (m : Nat) : double m ≠ 1 := by
  unfold double
  omega

include hn in
/-- Doubling increases, e.g. `1.5` to 3. A second sentence. -/
theorem lt_double : n < double n := by
  have := double_ne n -- a comment
  unfold double at *
  omega

end Bounds

/-- Doubling zero. -/
@[simp] theorem double_zero : double 0 = 0 := rfl

/-- Two dashes in a string start no comment. -/
theorem dashes : "a--b" /- but this is one -/ ≠ "" := by decide

end UAT

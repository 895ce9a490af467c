module

public import Mathlib.Basic
public import UATCore.Double

public section

theorem Nat.le_add_self_twice (n : Nat) : n ≤ n + n + n := Nat.le_add_left n (n + n)

namespace UAT

instance : Nonempty Positive := ⟨⟨1, by decide⟩⟩

/-- Quadrupling does not decrease. -/
@[simp]
lemma le_quadruple (n : Nat) : n ≤ quadruple n := by
  apply Nat.le_trans (Nat.le_add_self' n)
  exact Nat.le_add_self' _

theorem double_le : ∀ n, double n ≤ 2 * n
  | 0 => by simp
  | n + 1 => by unfold double; omega

end UAT

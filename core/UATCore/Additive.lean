/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import UATCore.Basic

/-!
# Additive models miss interactions

The mixed difference of `g x + h y` over a rectangle is zero, so an additive model misses any target
by a quarter of its mixed difference. For `x * y` on the unit square, that floor is attained.
-/

@[expose] public section

namespace UAT

open Std Lean.Grind

variable {K : Type} [Field K]

/-- The mixed difference of `f` over the corners of the unit square. -/
def mixedDiff (f : K → K → K) : K := f 1 1 - f 1 0 - f 0 1 + f 0 0

/-- Either half of the best additive approximation `g x + g y` of `x * y` on the unit square. -/
def additiveFit (x : K) : K := x / 2 - 1 / 8

variable [LE K] [LT K] [LawfulOrderLT K] [IsLinearOrder K] [OrderedRing K] [Max K]
  [LawfulOrderSup K]

/-- On the unit square, an additive model misses a target by at least a quarter of the target's
mixed difference. -/
theorem additive_floor {f : K → K → K} {g h : K → K} {e : K}
    (he : ∀ x y, 0 ≤ x → x ≤ 1 → 0 ≤ y → y ≤ 1 → absVal (f x y - (g x + h y)) ≤ e) :
    absVal (mixedDiff f) ≤ 4 * e := by
  simp only [absVal_le, mixedDiff] at *
  grind [he 0 0, he 0 1, he 1 0, he 1 1]

/-- The additive model `x / 2 + y / 2 - 1 / 4` is within `1 / 4` of `x * y` on the unit square. -/
theorem absVal_mul_sub_additiveFit_le {x y : K} (hx₀ : 0 ≤ x) (hx₁ : x ≤ 1) (hy₀ : 0 ≤ y)
    (hy₁ : y ≤ 1) : absVal (x * y - (additiveFit x + additiveFit y)) ≤ 1 / 4 := by
  have := OrderedRing.mul_nonneg hx₀ hy₀
  have := OrderedRing.mul_le_mul_of_nonneg_left hy₁ hx₀
  have := OrderedRing.mul_le_mul_of_nonneg_right hx₁ hy₀
  have := OrderedRing.mul_nonneg (a := 1 - x) (b := 1 - y) (by grind) (by grind)
  simp only [absVal_le, additiveFit]
  grind

end UAT

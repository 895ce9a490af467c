/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import UATCore.Basic

/-!
# The tent map

One ReLU layer of width two computes the tent map, which folds the unit interval onto itself. So
`k` such layers compute a sawtooth that goes up or down `2 ^ k` times.
-/

@[expose] public section

namespace UAT

open Std Lean.Grind

variable {K : Type} [Field K] [Max K]

/-- The tent map, as a ReLU layer of width two. -/
def tent (u : K) : K := 2 * relu u - 4 * relu (u - 1 / 2)

/-- The tent map applied `k` times: a ReLU network with `k` layers of width two. -/
def sawtooth : Nat → K → K
  | 0, u => u
  | k + 1, u => sawtooth k (tent u)

variable [LE K] [LT K] [LawfulOrderLT K] [IsLinearOrder K] [OrderedRing K] [LawfulOrderSup K]
  {u : K}

theorem tent_of_le_half (h₀ : 0 ≤ u) (h : u ≤ 1 / 2) : tent u = 2 * u := by
  rw [tent, relu_of_nonneg h₀, relu_of_nonpos (by grind)]
  grind

theorem tent_of_half_le (h : 1 / 2 ≤ u) : tent u = 2 - 2 * u := by
  rw [tent, relu_of_nonneg (by grind), relu_of_nonneg (by grind)]
  grind

end UAT

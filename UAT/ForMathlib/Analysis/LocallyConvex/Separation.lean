/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.Analysis.LocallyConvex.Separation

/-!
# Density of a subspace, by the Hahn–Banach theorem

A subspace of a real locally convex space is dense if and only if the only continuous linear
functional that vanishes on it is zero.
-/

public section

namespace Submodule

variable {E : Type*} [TopologicalSpace E] [AddCommGroup E] [Module ℝ E] [IsTopologicalAddGroup E]
  [ContinuousSMul ℝ E] [LocallyConvexSpace ℝ E] {V : Submodule ℝ E}

/-- **Hahn–Banach**: a subspace that is not dense is annihilated by a non-zero continuous linear
functional. -/
theorem exists_dual_ne_zero_of_not_dense (h : ¬Dense (V : Set E)) :
    ∃ L : StrongDual ℝ E, L ≠ 0 ∧ ∀ v ∈ V, L v = 0 := by
  obtain ⟨x, hx⟩ := not_forall.1 h
  obtain ⟨L, u, below, above⟩ := geometric_hahn_banach_closed_point V.convex.closure
    isClosed_closure hx
  refine ⟨L, ?_, fun v hv ↦ by_contra fun hL ↦ ?_⟩
  · rintro rfl
    exact above.not_gt (below 0 (subset_closure V.zero_mem))
  · simpa [hL] using below _ (subset_closure (V.smul_mem (u / L v) hv))

/-- A subspace is dense if and only if its annihilator is zero. -/
theorem dense_iff_forall_dual_eq_zero :
    Dense (V : Set E) ↔ ∀ L : StrongDual ℝ E, (∀ v ∈ V, L v = 0) → L = 0 := by
  refine ⟨fun h L hL ↦ DFunLike.ext' (L.continuous.ext_on h continuous_const hL), fun h ↦ ?_⟩
  by_contra hV
  obtain ⟨L, hL, hLV⟩ := exists_dual_ne_zero_of_not_dense hV
  exact hL (h L hLV)

end Submodule

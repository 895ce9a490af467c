/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.Topology.MetricSpace.Bounded
public import Mathlib.Topology.UniformSpace.HeineCantor
public import Mathlib.Topology.Instances.Real.Lemmas

/-!
# The modulus of continuity

`modulusOfContinuity f s h` is the supremum of `dist (f x) (f y)` over points of `s` at most `h`
apart. For a continuous function on a compact set it is finite, and it tends to zero with `h`.
-/

@[expose] public section

open Filter Set Topology

variable {X Y : Type*} [PseudoMetricSpace X] [PseudoMetricSpace Y] {f : X → Y} {s : Set X} {h : ℝ}

/-- The modulus of continuity `ω_f(h)`: how far apart the values of `f` can be at two points of `s`
that are at most `h` apart. It is `0` if there is no bound. -/
noncomputable def modulusOfContinuity (f : X → Y) (s : Set X) (h : ℝ) : ℝ :=
  sSup {d | ∃ x ∈ s, ∃ y ∈ s, dist x y ≤ h ∧ dist (f x) (f y) = d}

theorem modulusOfContinuity_nonneg : 0 ≤ modulusOfContinuity f s h :=
  Real.sSup_nonneg fun _ ⟨_, _, _, _, _, e⟩ ↦ e ▸ dist_nonneg

theorem modulusOfContinuity_le {ω : ℝ} (hω : 0 ≤ ω)
    (H : ∀ x ∈ s, ∀ y ∈ s, dist x y ≤ h → dist (f x) (f y) ≤ ω) : modulusOfContinuity f s h ≤ ω :=
  Real.sSup_le (fun _ ⟨x, hx, y, hy, hxy, e⟩ ↦ e ▸ H x hx y hy hxy) hω

theorem dist_le_modulusOfContinuity (hf : Bornology.IsBounded (f '' s)) {x y : X} (hx : x ∈ s)
    (hy : y ∈ s) (hxy : dist x y ≤ h) : dist (f x) (f y) ≤ modulusOfContinuity f s h := by
  refine le_csSup ⟨Metric.diam (f '' s), ?_⟩ ⟨x, hx, y, hy, hxy, rfl⟩
  rintro _ ⟨x, hx, y, hy, -, rfl⟩
  exact Metric.dist_le_diam_of_mem hf (mem_image_of_mem f hx) (mem_image_of_mem f hy)

/-- The modulus of continuity of a continuous function on a compact set tends to zero. -/
theorem IsCompact.tendsto_modulusOfContinuity (hs : IsCompact s) (hf : ContinuousOn f s) :
    Tendsto (modulusOfContinuity f s) (𝓝 0) (𝓝 0) := by
  refine Metric.nhds_basis_closedBall.tendsto_right_iff.2 fun ε hε ↦ ?_
  obtain ⟨δ, hδ, H⟩ :=
    Metric.uniformContinuousOn_iff_le.1 (hs.uniformContinuousOn_of_continuous hf) ε hε
  filter_upwards [eventually_le_nhds hδ] with h hh
  rw [Metric.mem_closedBall, Real.dist_0_eq_abs, abs_of_nonneg modulusOfContinuity_nonneg]
  exact modulusOfContinuity_le hε.le fun x hx y hy hxy ↦ H x hx y hy (hxy.trans hh)

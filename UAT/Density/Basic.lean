/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

public import Mathlib.Topology.ContinuousMap.Compact
public import Mathlib.Analysis.Normed.Module.FiniteDimension

/-!
# Networks with one hidden layer, and what it means to be universal

Throughout, `σ : ℝ → ℝ` is an activation function and `E` is a real normed space of inputs.

## Main definitions

* `UAT.networks σ E`: the space `S_σ` of all functions `x ↦ c + ∑ j, a j * σ (w j x + b j)`.
* `UAT.networksOn σ K`: the same space inside `C(K, ℝ)`.
* `UAT.IsUniversal σ K`: networks approximate every continuous function uniformly on `K`.

## Main results

* `UAT.mem_networks_iff`: the members of `networks σ E` are the networks of finite width.
* `UAT.isUniversal_iff_dense`: the `ε` form of universality is density in `C(K, ℝ)`.
-/

@[expose] public section

open Set Submodule

namespace UAT

variable {E F : Type*} [NormedAddCommGroup E] [NormedSpace ℝ E] [NormedAddCommGroup F]
  [NormedSpace ℝ F] {σ : ℝ → ℝ} {K : Set E} {g : E → ℝ}

/-- The networks with one hidden layer of any finite width: the linear space spanned by the
constants and the units `x ↦ σ (w x + b)`, where `w` is a continuous linear form. -/
def networks (σ : ℝ → ℝ) (E : Type*) [NormedAddCommGroup E] [NormedSpace ℝ E] :
    Submodule ℝ (E → ℝ) :=
  span ℝ (insert 1 (range fun p : (E →L[ℝ] ℝ) × ℝ ↦ fun x ↦ σ (p.1 x + p.2)))

theorem one_mem_networks : 1 ∈ networks σ E := subset_span (mem_insert _ _)

theorem unit_mem_networks (w : E →L[ℝ] ℝ) (b : ℝ) : (fun x ↦ σ (w x + b)) ∈ networks σ E :=
  subset_span (.inr ⟨(w, b), rfl⟩)

/-- A linear space holds every network as soon as it holds `1` and every unit. -/
theorem networks_le_iff {V : Submodule ℝ (E → ℝ)} :
    networks σ E ≤ V ↔ 1 ∈ V ∧ ∀ (w : E →L[ℝ] ℝ) (b : ℝ), (fun x ↦ σ (w x + b)) ∈ V := by
  simp [networks, span_le, insert_subset_iff, range_subset_iff]

/-- To prove something of all networks, prove it of `1` and of the units, and show that it passes to
linear combinations. -/
@[elab_as_elim]
theorem networks_induction {P : (E → ℝ) → Prop} (one : P 1)
    (unit : ∀ (w : E →L[ℝ] ℝ) (b : ℝ), P fun x ↦ σ (w x + b)) (add : ∀ f g, P f → P g → P (f + g))
    (smul : ∀ (a : ℝ) f, P f → P (a • f)) (hg : g ∈ networks σ E) : P g :=
  networks_le_iff (V := ⟨⟨⟨{g | P g}, add _ _⟩, by simpa using smul 0 1 one⟩, smul⟩) |>.2
    ⟨one, unit⟩ hg

/-- The space `networks σ E` consists of the functions `x ↦ c + ∑ j, a j * σ (w j x + b j)`. -/
theorem mem_networks_iff : g ∈ networks σ E ↔ ∃ (m : ℕ) (c : ℝ) (a b : Fin m → ℝ)
    (w : Fin m → E →L[ℝ] ℝ), g = fun x ↦ c + ∑ j, a j * σ (w j x + b j) := by
  constructor
  · intro mem
    obtain ⟨c, g, hg, rfl⟩ := mem_span_insert.1 mem
    obtain ⟨m, a, u, rfl⟩ := mem_span_set'.1 hg
    choose p hp using fun j ↦ (u j).2
    exact ⟨m, c, a, fun j ↦ (p j).2, fun j ↦ (p j).1, by ext; simp [← hp]⟩
  · rintro ⟨m, c, a, b, w, rfl⟩
    convert add_mem (smul_mem _ c one_mem_networks) <| sum_mem fun j (_ : j ∈ Finset.univ) ↦
      smul_mem _ (a j) (unit_mem_networks (σ := σ) (w j) (b j))
    simp

/-- A network of an affine function of the input is again a network. -/
theorem comp_mem_networks (hg : g ∈ networks σ E) (A : F →L[ℝ] E) (v : E) :
    (fun x ↦ g (A x + v)) ∈ networks σ F :=
  networks_le_iff (V := (networks σ F).comap (LinearMap.funLeft ℝ ℝ (A · + v))) |>.2
    ⟨one_mem_networks, fun w b ↦ by
      simpa [LinearMap.funLeft, Function.comp_def, add_assoc] using
        unit_mem_networks (σ := σ) (w ∘L A) (w v + b)⟩ hg

theorem continuous_of_mem_networks (hσ : Continuous σ) (hg : g ∈ networks σ E) : Continuous g := by
  obtain ⟨m, c, a, b, w, rfl⟩ := mem_networks_iff.1 hg
  fun_prop

/-- The networks, restricted to `K`, as a linear subspace of the continuous functions on `K`. -/
def networksOn (σ : ℝ → ℝ) (K : Set E) : Submodule ℝ C(K, ℝ) :=
  ((networks σ E).map (LinearMap.funLeft ℝ ℝ ((↑) : K → E))).comap (ContinuousMap.coeFnLinearMap ℝ)

theorem mem_networksOn_iff {f : C(K, ℝ)} :
    f ∈ networksOn σ K ↔ ∃ g ∈ networks σ E, ∀ x : K, g x = f x :=
  exists_congr fun _ ↦ and_congr_right' funext_iff

/-- The activation `σ` is universal on `K` if every continuous function on `K` can be approximated,
uniformly and as closely as one likes, by a network with one hidden layer. -/
def IsUniversal (σ : ℝ → ℝ) (K : Set E) : Prop :=
  ∀ f : E → ℝ, ContinuousOn f K → ∀ ε > 0, ∃ g ∈ networks σ E, ∀ x ∈ K, |f x - g x| < ε

/-- Universality need only be checked on bundled continuous functions on `K`. -/
theorem isUniversal_iff_continuousMap : IsUniversal σ K ↔
    ∀ f : C(K, ℝ), ∀ ε > 0, ∃ g ∈ networks σ E, ∀ x : K, |f x - g x| < ε := by
  refine ⟨fun h f ↦ ?_, fun h f hf ↦ by simpa using h ⟨_, hf.domRestrict⟩⟩
  obtain ⟨F, hF⟩ := Subtype.val_injective.surjective_comp_right (γ := ℝ) f
  have : ContinuousOn F K := continuousOn_iff_continuous_domRestrict.2 (hF ▸ f.continuous :)
  simpa [← hF] using h F this

/-- For a continuous activation on a compact set, the `ε` form of universality says that the
networks are dense in `C(K, ℝ)`. -/
theorem isUniversal_iff_dense (hσ : Continuous σ) (hK : IsCompact K) :
    IsUniversal σ K ↔ Dense (networksOn σ K : Set C(K, ℝ)) := by
  have := isCompact_iff_compactSpace.1 hK
  simp only [isUniversal_iff_continuousMap, Dense, Metric.mem_closure_iff]
  refine forall₃_congr fun f ε hε ↦ ?_
  simp only [ContinuousMap.dist_lt_iff hε, Real.dist_eq, SetLike.mem_coe, mem_networksOn_iff]
  constructor
  · rintro ⟨g, hg, near⟩
    exact ⟨.restrict K ⟨g, continuous_of_mem_networks hσ hg⟩, ⟨g, hg, fun _ ↦ rfl⟩, near⟩
  · rintro ⟨g', ⟨g, hg, e⟩, near⟩
    exact ⟨g, hg, fun x ↦ e x ▸ near x⟩

end UAT

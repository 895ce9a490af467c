/-
Copyright (c) 2027 The UAT contributors. All rights reserved.
Released under Apache 2.0 license as described in the file LICENSE.
Authors: The UAT contributors
-/
module

import Lean
import Lean.PrettyPrinter.Delaborator.Builtins

/-!
# Listing every constant of some compiled modules

`main` loads the modules named on its command line with their private parts, proofs included, and
prints one line of JSON for each constant that they declare, whether written or generated.
-/

open Lean Meta

namespace UAT.Extract

/-- What is remembered from one constant to the next. -/
structure Memo where
  digests : Std.HashMap Expr UInt64 := {}
  axioms : Std.HashMap Name (Array Name) := {}

/-- Computations that know the set of the library's constants. -/
abbrev ExtractM := ReaderT NameHashSet <| StateRefT Memo MetaM

/-- The place of a declaration of the library, unless it is auxiliary or part of another. -/
def ranges? (name : Name) : MetaM (Option DeclarationRanges) := do
  let isPart := (← getEnv).isProjectionFn name || (← getConstInfo name) matches .ctorInfo _
  if isPart then return none
  findDeclarationRangesCore? name

/-- The constructors of an inductive type. -/
def constructors : ConstantInfo → List Name
  | .inductInfo info => info.ctors
  | _ => []

mutual

/-- A digest that ignores bound names and which of the library's proofs are used. -/
partial def digest (e : Expr) : ExtractM UInt64 := do
  if let some known := (← get).digests[e]? then return known
  let result ← match e with
    | .app f a => pair 1 f a
    | .lam _ type body _ => pair 2 type body
    | .forallE _ type body _ => pair 3 type body
    | .letE _ _ value body _ => pair 4 value body
    | .mdata _ inner => digest inner
    | .proj _ i inner => mixHash (hash i) <$> digest inner
    | .const name levels => mixHash (hash levels) <$> digestName name
    | .lit (.natVal n) => pure (hash (toString n))
    | _ => pure e.hash
  modify fun memo ↦ { memo with digests := memo.digests.insert e result }
  return result
where
  pair (tag : UInt64) (a b : Expr) : ExtractM UInt64 :=
    return hash s!"{tag} {← digest a} {← digest b}"

/-- Auxiliary definitions, whose names are accidental, count by their content. -/
partial def digestName (name : Name) : ExtractM UInt64 := do
  unless (← read).contains name do return hash name
  let info ← getConstInfo name
  if info matches .thmInfo _ then return 0
  if info matches .defnInfo { safety := .safe, .. } && (← ranges? name).isNone then
    digestConstant info
  else
    return hash (privateToUserName name)

/-- The digest of a constant's type and constructors, and of its value unless that is a proof. -/
partial def digestConstant (info : ConstantInfo) : ExtractM UInt64 := do
  let value := if info matches .thmInfo _ then none else info.value? (allowOpaque := true)
  let fields ← (constructors info).mapM fun name ↦ (·.type) <$> getConstInfo name
  let levels := info.levelParams.mapIdx fun i _ ↦ Level.param (.num `u i)
  let parts := info.type :: value.toList ++ fields
  hash <$> parts.mapM (digest <| ·.instantiateLevelParams info.levelParams levels)

end

/-- The axioms behind a constant from outside the library. -/
def outsideAxioms (name : Name) : ExtractM (Array Name) := do
  if let some known := (← get).axioms[name]? then return known
  let axioms ← collectAxioms name
  modify fun memo ↦ { memo with axioms := memo.axioms.insert name axioms }
  return axioms

/-- The binders and type of a constant, as they would follow its name. -/
def signature (info : ConstantInfo) : MetaM String := do
  let constant := Expr.const info.name (info.levelParams.map .param)
  let (stx, _) ← PrettyPrinter.delabCore constant
    (delab := PrettyPrinter.Delaborator.delabConstWithSignature (universes := false))
  let anonymous := stx.raw.setArg 0 (mkIdent `_)
  return ((← PrettyPrinter.ppTerm ⟨anonymous⟩).pretty 96 |>.drop 1).trimAscii.toString

/-- What a reader is told about a declaration that has a place of its own. -/
def describe (info : ConstantInfo) (ranges : DeclarationRanges) : ExtractM Json := do
  let position (p : Position) := toJson [p.line, p.column + 1]
  return json% {
    start : $(position ranges.range.pos),
    "end" : $(position ranges.range.endPos),
    name_start : $(position ranges.selectionRange.pos),
    doc : $((← findSimpleDocString? (← getEnv) info.name).getD ""),
    statement : $(← signature info),
    digest : $(toString (← digestConstant info)) }

/-- A constant, with the library constants that it mentions and the axioms behind the others. -/
def record (module : Name) (info : ConstantInfo) : ExtractM Json := do
  let library ← read
  let inType := info.type.getUsedConstants ++ (constructors info).toArray
  let inValue := (info.value? (allowOpaque := true)).elim #[] (·.getUsedConstants)
  let mut axioms : Array Name := if info matches .axiomInfo _ then #[info.name] else #[]
  for used in inType ++ inValue do
    unless library.contains used do
      for name in ← outsideAxioms used do
        unless axioms.contains name do axioms := axioms.push name
  return json% {
    name : $(toString info.name),
    user_name : $(toString (privateToUserName info.name)),
    "module" : $(module.toString (escape := false)),
    is_theorem : $(info matches .thmInfo _),
    is_meta : $(isMarkedMeta (← getEnv) info.name),
    in_type : $((inType.filter library.contains).map toString),
    in_value : $((inValue.filter library.contains).map toString),
    axioms : $(axioms.map toString),
    written : $(← (← ranges? info.name).mapM (describe info)) }

/-- Print the record of each constant of some imported modules. -/
def printRecords (modules : Array Name) : MetaM Unit := do
  -- Statements are printed with the notation of these namespaces.
  [`UAT, `Topology, `Matrix, `MeasureTheory, `ENNReal, `NNReal].forM activateScoped
  let header := (← getEnv).header
  let own := (header.moduleNames.zip header.moduleData).filter (modules.contains ·.1)
  let library : NameHashSet := Std.HashSet.ofArray (own.flatMap (·.2.constNames))
  let printAll : ExtractM Unit := own.forM fun (module, data) ↦
    data.constants.forM fun info ↦ do IO.println (← record module info).compress
  (printAll.run library).run' {}

end UAT.Extract

/-- Load the named modules, and print their constants. -/
public unsafe def main (args : List String) : IO Unit := do
  initSearchPath (← findSysroot)
  enableInitializersExecution
  let modules := args.toArray.map fun name ↦ (name.splitOn ".").foldl Name.str .anonymous
  let env ← importModules (modules.map ({ module := · })) {}
    (leakEnv := true) (loadExts := true) (level := .private)
  let options := Options.empty.setBool `pp.unicode.fun true |>.setBool `pp.funBinderTypes true
  let context : Core.Context :=
    { fileName := "", fileMap := default, options, maxHeartbeats := 0, maxRecDepth := 100000
      currNamespace := `UAT }
  discard <| (UAT.Extract.printRecords modules).run'.toIO context { env }

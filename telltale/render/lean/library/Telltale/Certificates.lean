import Lean.Elab.Term
import Telltale.Arithmetic

/-! # A short notation for formulas and proofs

Lean's own elaborator is too slow for a term with 100,000 constructors. This one only assembles
the term; the kernel checks it like any other.
-/

namespace Telltale.Arithmetic

open Lean

/-- For each letter, a function and how many arguments it takes. -/
private def operator : Char → Option (Expr × Nat)
  | 'v' => of ``Term.var 1 | 'c' => of ``Term.const 1 | '+' => of ``Term.add 2
  | '-' => of ``Term.sub 2 | '~' => of ``Term.neg 1 | '*' => of ``Term.scale 2
  | 'x' => of ``Term.times 2 | 'p' => of ``Int.ofNat 1 | 'n' => of ``Int.negSucc 1
  | 'T' => of ``Form.top 0 | 'F' => of ``Form.bot 0 | '[' => of ``Form.le 2
  | '<' => of ``Form.lt 2 | '=' => of ``Form.eq 2 | '!' => of ``Form.not 1
  | '&' => of ``Form.and 2 | '|' => of ``Form.or 2 | '>' => of ``Form.imp 2
  | 'A' => of ``Form.all 1 | 'E' => of ``Form.ex 1 | '/' => of ``Form.div 3
  | '%' => of ``Form.mod 3 | 'k' => of ``Reason.known 1 | 'l' => of ``Reason.left 1
  | 'r' => of ``Reason.right 1 | '@' => of ``Reason.instanceAt 2 | 's' => of ``Bound.sum 4
  | 'd' => of ``Bound.round 3 | 'X' => of ``Proof.absurd 1 | 'C' => of ``Proof.cases 3
  | 'S' => of ``Proof.split 3 | 'O' => of ``Proof.obtain 2 | 'Q' => of ``Proof.quotient 3
  | 'B' => of ``Proof.above 2 | 'g' => of ``Bound.given 1
  | 'm' => of ``Form.mem 4 | 'a' => of ``Reason.apart 2
  | '.' => some (.app (.const ``List.nil [.zero]) (.const ``Term []), 0)
  | ':' => some (.app (.const ``List.cons [.zero]) (.const ``Term []), 2)
  | _ => none
where of (name : Name) (arity : Nat) := some (.const name [], arity)

/-- `postfix% "0v 3pc <"` is `Form.lt (.var 0) (.const 3)`. -/
elab "postfix% " text:str : term => do
  let mut stack : Array Expr := #[]
  let mut number : Option Nat := none
  for letter in text.getString.toList do
    if letter.isDigit then
      number := some (10 * number.getD 0 + (letter.toNat - '0'.toNat))
      continue
    if let some n := number then
      stack := stack.push (mkRawNatLit n)
      number := none
    if let some (function, arity) := operator letter then
      let first := stack.size - arity
      let term := mkAppN function (stack.extract first)
      stack := (stack.shrink first).push term
  let #[term] := stack | throwError "this is not one term"
  return term

end Telltale.Arithmetic

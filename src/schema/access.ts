// Access rules for types and fields. A field's own rule overrides its type's. `enforceAccess` applies the rules, and
// throws if a field has none.
import { Extensions } from "type-graphql";
import { type Scope, SCOPES } from "../common/actor.js";

type AccessDecorator = ReturnType<typeof Extensions>;

/** The caller must hold at least one of `scopes`. */
export function RequireScope(...scopes: Scope[]): AccessDecorator {
  return Extensions({ access: scopes });
}

/** Any caller who may see the object may read the field. */
export function AllowAnyScope(): AccessDecorator {
  return Extensions({ access: [] });
}

/** Requires any scope other than RECORD and INGEST, since a key with only those may be in a student's browser. */
export function RequireStaffScope(): AccessDecorator {
  return RequireScope(...SCOPES.filter((scope) => scope !== "RECORD" && scope !== "INGEST"));
}

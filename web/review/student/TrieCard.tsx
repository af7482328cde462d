import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { sendRequest } from "../api/client.js";
import { type Enum, graphql } from "../api/graphql.js";
import { loadAllSlices } from "../api/pagination.js";
import { useLoad } from "../api/use-load.js";
import { AsyncContent } from "../components/AsyncContent.js";
import { Card } from "../components/Card.js";
import { EmptyState } from "../components/EmptyState.js";
import { SearchField } from "../components/SearchField.js";
import { Select } from "../components/Select.js";
import { TrieDiagram } from "./TrieDiagram.js";

const TRIE_QUERY = graphql(`
  query Trie($userId: ID!, $direction: TrieDirection!, $prefix: String!, $first: Int!, $offset: Int!) {
    user(id: $userId) {
      trie(direction: $direction, prefix: $prefix, depth: 5, first: $first, offset: $offset) {
        path
        letter
        instancesBelow
      }
    }
  }
`);

const DIRECTION_LABELS: Record<Enum<"TrieDirection">, string> = { STRAIGHT: "First letter", INVERTED: "Last letter" };

const HINT =
  "Their enrolled words, letter by letter, with the commonest branches shown. A thicker branch was typed more often. " +
  "Choose a letter to follow it.";

export function TrieCard({ userId }: { userId: string }): VNode {
  const [direction, setDirection] = useState<Enum<"TrieDirection">>("STRAIGHT");
  const [prefix, setPrefix] = useState("");
  // The field has the letters in reading order, whereas a path of the inverted tree starts with the last.
  const orientLetters = (letters: string): string =>
    direction === "INVERTED" ? [...letters.normalize("NFC")].reverse().join("") : letters;
  const trie = useLoad(
    () =>
      loadAllSlices(
        async (slice) =>
          (await sendRequest(TRIE_QUERY, { userId, direction, prefix: orientLetters(prefix.trim()), ...slice })).user
            ?.trie ?? [],
      ),
    [direction, prefix],
  );
  return (
    <Card title="Word tree" hint={HINT}>
      <div class="toolbar screen-only">
        <SearchField
          label={direction === "INVERTED" ? "Ending in" : "Start from"}
          placeholder={`Letters, such as ${direction === "INVERTED" ? "ing" : "th"}`}
          value={prefix}
          onChange={setPrefix}
        />
        <Select label="Read words from their" value={direction} options={DIRECTION_LABELS} onChange={setDirection} />
        <button aria-disabled={prefix === ""} onClick={() => setPrefix("")}>
          Whole tree
        </button>
      </div>
      <AsyncContent state={trie} subject="the tree">
        {(nodes) =>
          nodes.length > 0 ? (
            <TrieDiagram nodes={nodes} onSelect={(path) => setPrefix(orientLetters(path))} />
          ) : (
            <EmptyState title="No such words">Try fewer letters.</EmptyState>
          )
        }
      </AsyncContent>
    </Card>
  );
}

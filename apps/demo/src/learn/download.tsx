import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Command } from "../ui/command.js";
import { Icon } from "../ui/icon.js";

export function Download({ name, bytes }: { name: string; bytes: Uint8Array }): JSX.Element {
  const address = useMemo(() => URL.createObjectURL(new Blob([bytes as BlobPart])), [bytes]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <div class="card-foot">
      <Command>{`tenfold evaluate ${name} course`}</Command>
      <a class="button" href={address} download={name}>
        <Icon name="download" /> Download this model
      </a>
    </div>
  );
}

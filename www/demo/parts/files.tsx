import { type FileWithPath, fromEvent } from 'file-selector';
import type { ComponentChildren } from 'preact';
import type { NamedFile } from '../worker/protocol';

type OnFiles = (files: Promise<NamedFile[]>) => void;

/** The files of a drop, or of a change to a file input. */
export async function filesOf(event: Event): Promise<NamedFile[]> {
  const files = (await fromEvent(event)) as FileWithPath[];
  return files.map((file) => ({
    path: (file.path ?? file.name).replace(/^\.?\//, ''),
    blob: file,
  }));
}

interface ButtonProps {
  onFiles: OnFiles;
  folder?: boolean;
  children: ComponentChildren;
}

export function FileButton({ onFiles, folder, children }: ButtonProps) {
  return (
    <label class="button">
      {children}
      <input
        class="visually-hidden"
        type="file"
        multiple
        {...(folder && { webkitdirectory: true })}
        onChange={(event) => {
          const input = event.currentTarget;
          // Emptied, so that choosing the same file again is a change.
          onFiles(filesOf(event).finally(() => (input.value = '')));
        }}
      />
    </label>
  );
}

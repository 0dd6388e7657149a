import { type FileWithPath, fromEvent } from 'file-selector';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { NamedFile } from '../worker/protocol';

type OnFiles = (files: Promise<NamedFile[]>) => void;

async function filesOf(event: Event): Promise<NamedFile[]> {
  const files = (await fromEvent(event)) as FileWithPath[];
  return files.map((file) => ({
    path: (file.path ?? file.name).replace(/^\.?\//, ''),
    blob: file,
  }));
}

/** Takes the files and folders that are dropped on anything inside it. */
export function DropArea({ onFiles, children }: { onFiles: OnFiles; children: ComponentChildren }) {
  const [dragging, setDragging] = useState(false);
  const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: FileButton is the keyboard's way in.
    <div
      class={`view stack ${dragging ? 'dragging' : ''}`}
      onDragOver={(event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        setDragging(true);
      }}
      onDragLeave={() => setDragging(false)}
      onDrop={(event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        setDragging(false);
        onFiles(filesOf(event));
      }}
    >
      {children}
    </div>
  );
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

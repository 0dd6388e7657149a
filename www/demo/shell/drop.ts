import { openInLab } from '../lab/state';
import { playing } from '../live/round';
import { filesOf } from '../parts/files';
import { openFiles } from '../replay/sources';
import { view } from './route';

/** Takes the files and folders that are dropped anywhere in the window. */
export function takeDrops(): void {
  const highlight = (on: boolean) => document.body.classList.toggle('dragging', on);
  const onFiles = (type: 'dragover' | 'drop', handle: (event: DragEvent) => void) =>
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Or the browser would leave the page, to show the file.
      event.preventDefault();
      if (!playing.value) handle(event);
    });

  onFiles('dragover', () => highlight(true));
  addEventListener('dragleave', () => highlight(false));
  onFiles('drop', (event) => {
    highlight(false);
    void (view.value === 'lab' ? openInLab : openFiles)(filesOf(event));
    if (view.value === 'live') location.hash = 'replay';
  });
}

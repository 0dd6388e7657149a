export function Ring({ share, label }: { share: number; label: string }) {
  const percent = Math.floor(Math.min(share, 1) * 100);
  return (
    <svg
      class="ring"
      viewBox="0 0 44 44"
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
    >
      <circle cx="22" cy="22" r="20" />
      <circle
        class="done"
        cx="22"
        cy="22"
        r="20"
        pathLength={100}
        stroke-dasharray={`${percent} 100`}
        transform="rotate(-90 22 22)"
      />
      <text x="22" y="25.5">
        {percent}%
      </text>
    </svg>
  );
}

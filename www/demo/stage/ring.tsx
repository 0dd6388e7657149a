export function Ring({ share }: { share: number }) {
  const percent = Math.floor(Math.min(share, 1) * 100);
  return (
    <svg
      class="ring"
      viewBox="-22 -22 44 44"
      role="progressbar"
      aria-label="Progress of the round"
      aria-valuenow={percent}
    >
      <circle r="20" />
      <circle class="done" r="20" pathLength={100} stroke-dasharray={`${percent} 100`} />
      <text y="3.5">{percent}%</text>
    </svg>
  );
}

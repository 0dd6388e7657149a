import { Chapter, Point } from '../parts/layout';

export function Advice() {
  return (
    <Chapter
      title="What you can do today"
      intro="Less than you would hope. A private window or a VPN changes nothing here, because your hand comes with you."
    >
      <div class="columns">
        <Point title="Block the script">
          A site needs a script to follow your pointer closely. A content blocker stops known
          session recorders, though not a site’s own code. Turning JavaScript off stops both.
        </Point>
        <Point title="Do not count on noise">
          A coarse clock, kloak and MouseFaker all exist, and may confuse a site that is not
          expecting them. The figures above show how much is left for one that is.
        </Point>
        <Point title="Give it less to see">
          Recognition needs seconds of pointing, and the keyboard gives it none. Shield works by
          withholding too, and still only narrows the risk. It is a design: no browser offers it.
        </Point>
      </div>
    </Chapter>
  );
}

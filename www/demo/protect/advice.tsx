import { Chapter, Point } from '../parts/layout';

export function Advice() {
  return (
    <Chapter
      title="What you can do today"
      intro="Less than you would hope. A private window or a VPN changes nothing here, because your hand comes with you."
    >
      <div class="columns pairs">
        <Point title="Block the script">
          A site needs a script to follow your pointer closely. A content blocker stops known
          tracking scripts, though not a site’s own code. Turning JavaScript off stops both.
        </Point>
        <Point title="Do not count on noise">
          A coarse clock, kloak and MouseFaker all exist, and may confuse a site that is not
          expecting them. The figures above show how much is left for one that is.
        </Point>
        <Point title="Give it less to see">
          Recognition needs many seconds of pointing, and the keyboard gives it none. Changing
          device may help too: 13 people who had been recorded on a trackpad were recognised no
          better than by guessing when they came back with a mouse, days later.
        </Point>
        <Point title="No extension can be the shield">
          An extension can hide your path, but a page still learns when you really click, and clicks
          with their exact times were enough to name 56 of the 96 SapiMouse volunteers. The shield
          would have to be built into the browser or the system, and none offers it.
        </Point>
      </div>
    </Chapter>
  );
}

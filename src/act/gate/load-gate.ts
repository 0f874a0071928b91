import type { Page } from '../../detect/page.js';
import { currentAddress, isWeb } from '../../dom/address.js';
import { query } from '../../dom/node.js';
import type { RefusalCode } from '../../model/refusals.js';
import { judgeAddress } from '../../safety/address-rules.js';
import type { Edits } from '../../safety/edits.js';
import { methodOf } from '../../tree/forms.js';
import type { Aim } from './aim.js';
import { intentOf } from './intent.js';
import type { LoadCheckpoint, Navigating, Submission } from './load-taps.js';
import { actionAddress, keepInTab, loadOfForm, opensElsewhere, targetsFrame, type Load } from './loads.js';
import { textOfBody } from './outgoing.js';
import { decide, LOAD_RULES, type LoadFacts } from './rules.js';
import { hasFollowed, hasJustPressed, isInGesture } from './visitor.js';
import type { Watch } from './watch.js';

const PERSONAL_FIELDS =
  'input:is([type=password i],[type=email i],[type=tel i],[name*=mail i],[autocomplete*=cc-]),textarea';
const PLAIN: LoadFacts = {
  isPost: false,
  isOptedIn: false,
  isSecondSubmission: false,
  isUncalledFor: false,
  isOthersDetails: false,
  isDownload: false,
  againstAddress: undefined,
};

/** A browser may start a link's load a moment after its click. */
const LINK_MS = 100;

/** Our action, the visitor, or the page by itself. */
type Sender = Aim | 'visitor' | undefined;
type Sent = Pick<Submission, 'form' | 'submitter'> & { by: Sender };

/** The half of the gate that decides on form submissions and page loads. */
export class LoadGate implements LoadCheckpoint {
  readonly held: Load[] = [];
  submissions = 0;

  readonly #openedAt = performance.now();
  #isConfirmedSent = false;
  /** The browser starts a form's load in a later task, so whose it is must be kept until then. */
  #submitted: Sent | undefined;
  #released: Load | undefined;

  constructor(
    private readonly watch: Watch,
    private readonly page: Page,
    private readonly edits: Edits,
  ) {}

  /** Lets our own replay of a held load through. */
  release(load: Load): void {
    this.#released = load;
  }

  admitSubmission({ form, submitter, moment }: Submission): boolean {
    if (moment === 'scripted' && actionAddress(form).pathname === this.#released?.url.pathname) return true;
    const by = this.#senderOf(form);
    // The page's script may yet send it by a request, which is judged as that. And a GET or a heartbeat into a frame does no harm.
    const isHarmless = (): boolean => {
      const { url, body } = loadOfForm(form, submitter, methodOf(form, submitter) !== 'get');
      return !body || intentOf({ method: 'post', url, body: '', isBeacon: false }).saysHeartbeat;
    };
    if (!by && (moment === 'announced' || !this.watch.isWary() || (opensElsewhere(form, submitter) && isHarmless())))
      return true;
    const objection = by === 'visitor' ? undefined : this.#objectionTo({ form, submitter, moment }, by);
    // A button that also submits by script does no harm, once the second try is cancelled.
    const isRepeat = form === this.watch.aim()?.form && this.#isConfirmedSent;
    if (objection && !isRepeat)
      this.watch.stop({
        code: objection,
        aim: by as Aim | undefined,
        isBeside: !by && opensElsewhere(form, submitter),
      });
    if (objection) return false;

    if (moment !== 'announced') this.#submitted = { form, submitter, by };
    if (by === 'visitor') return true;
    if (moment === 'announced') this.submissions++;
    if (moment === 'announced' && by?.trust === 'confirmed' && form === by.form) this.#isConfirmedSent = true;
    // Once the call has answered, nothing would hold the load, and it would take the whole tab.
    if (this.watch.handling() === 'hold' && !targetsFrame(form, submitter)) keepInTab(form, submitter);
    return true;
  }

  admitLoad({ load, isByHand, isDownload = false, isRouted }: Navigating): boolean {
    const [released, submitted] = [this.#released, this.#takeSubmitted(load)];
    this.#released = undefined;
    if (load.url.pathname === released?.url.pathname && !load.body === !released.body) return true;
    const by = submitted ? submitted.by : this.#starterOf(load, isByHand);
    if (by === 'visitor') return (this.watch.giveWay(), true);
    if (!by && !this.watch.isWary()) return true;

    const aim = this.watch.aim();
    const objection = decide(LOAD_RULES, {
      ...PLAIN,
      isDownload,
      isPost: load.body !== undefined,
      isOptedIn: isWeb(load.url) && isOptedIn(aim) && (submitted?.form === aim?.form || !load.body),
      againstAddress: this.#against(load.url, !submitted),
    });
    if (objection) return (this.watch.stop({ code: objection, aim: by }), false);
    const handling = this.watch.handling();
    if (isRouted || handling === 'pass' || (!by && handling === 'cancel')) return true;
    if (handling === 'hold') this.held.push({ ...load, form: submitted?.form, submitter: submitted?.submitter });
    return false;
  }

  #takeSubmitted({ url }: Load): Sent | undefined {
    const submitted = this.#submitted;
    const isIts = submitted && actionAddress(submitted.form, submitted.submitter).pathname === url.pathname;
    if (isIts) this.#submitted = undefined;
    return isIts ? submitted : undefined;
  }

  #senderOf(form: HTMLFormElement): Sender {
    const { cause } = this.watch;
    const aim = this.watch.aim();
    const isAimedAt = form === aim?.form && this.watch.isWary();
    if (cause.current) return aim?.trust === 'confirmed' ? aim : cause.current;
    const wasJustPressed = (this.edits.lastPress()?.at ?? 0) > this.#openedAt;
    if (isInGesture() || (this.edits.hasUsed(form) && (!isAimedAt || wasJustPressed))) return 'visitor';
    if (isAimedAt) return aim;
    const { url, body } = loadOfForm(form, null, true);
    const carried = this.watch.isWary() ? this.watch.carriedBy({ url, body: textOfBody(body) }) : undefined;
    return carried ?? (hasJustPressed(this.edits) ? 'visitor' : undefined);
  }

  #starterOf({ url }: Load, isByHand?: boolean): Sender {
    const { cause } = this.watch;
    if (cause.current) return cause.current;
    if (isByHand || isInGesture() || hasFollowed(this.edits, url)) return 'visitor';
    return cause.at(performance.now(), LINK_MS) ?? (hasJustPressed(this.edits) ? 'visitor' : undefined);
  }

  #objectionTo({ form, submitter, moment }: Submission, by: Aim | undefined): RefusalCode | undefined {
    const aim = this.watch.aim();
    const isAimedAt = by !== undefined && form === aim?.form;
    const url = actionAddress(form, submitter);
    const isPost = methodOf(form, submitter) !== 'get';
    // Its fields will give it a query, so it does not lead to a page that is excluded only without one.
    if (!isPost) url.search ||= '_';
    return decide(LOAD_RULES, {
      ...PLAIN,
      isPost,
      isOptedIn: isAimedAt && isOptedIn(aim),
      isSecondSubmission: isAimedAt && this.#isConfirmedSent && (moment === 'announced' || this.held.length > 0),
      isUncalledFor: Boolean(by?.neverSubmits),
      isOthersDetails: !isAimedAt && query(form, PERSONAL_FIELDS) !== undefined,
      againstAddress: url.protocol === 'javascript:' ? undefined : this.#against(url, false),
    });
  }

  /** A form's address is made of its own fields, so a token in it proves nothing. */
  #against(url: URL, isLink: boolean): RefusalCode | undefined {
    if (!isWeb(url)) return 'other_site';
    if (this.page.tree.excludesPage(url)) return 'excluded';
    const isSignedIn = (): boolean => isLink && this.page.isSignedIn();
    const { address = url, waives } = this.watch.aim() ?? {};
    const context = { here: currentAddress(), isSignedIn, typed: this.watch.typed(), isLink };
    // A hint on a link speaks for the address that the link shows, and for no other.
    return judgeAddress(url, { ...context, waives: address.href === url.href ? waives : undefined })?.code;
  }
}

const isOptedIn = (aim: Aim | undefined): boolean =>
  aim?.trust === 'confirmed' || aim?.trust === 'vouched' || Boolean(aim?.mayPost);

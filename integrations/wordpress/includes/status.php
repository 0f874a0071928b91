<?php
/**
 * Shows an administrator that the plugin works. The script of the settings page loads each sample page, and fills in its row.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const PREVIEW_QUERY = 'wcc-as-visitor';
const WELCOME       = 'wcc_capabilities_welcome';

/**
 * A sample page is drawn as for someone who is signed out. It only takes rights away, so it needs no nonce.
 *
 * @param int|false $user Whom the request's cookies name.
 * @return int|false
 */
function sign_out_preview( $user ) {
	return isset( $_GET[ PREVIEW_QUERY ] ) && ! is_admin() ? 0 : $user; // phpcs:ignore WordPress.Security.NonceVerification.Recommended
}

/**
 * The addresses of the sample pages, by what each is.
 *
 * @return array<string, string>
 */
function sample_pages(): array {
	$post = get_posts( 'numberposts=1&has_password=0' )[0] ?? null;
	$word = $post && preg_match( '/\p{L}{3,}/u', $post->post_title, $found ) ? $found[0] : 'a';
	return array_filter(
		array(
			__( 'The home page', 'wcc-capabilities' ) => home_url( '/' ),
			__( 'A post', 'wcc-capabilities' )        => $post ? get_permalink( $post ) : '',
			__( 'A search', 'wcc-capabilities' )      => add_query_arg( 's', rawurlencode( $word ), home_url( '/' ) ),
		)
	);
}

/**
 * What the script may have to say.
 *
 * @return array<string, string>
 */
function status_words(): array {
	return array(
		'works'    => __( 'It works. A browser agent that supports WebMCP gets these tools, when its user is signed out.', 'wcc-capabilities' ),
		'fails'    => __( 'Not every page has tools. Each row says why.', 'wcc-capabilities' ),
		'insecure' => __( 'None, because the site is not on HTTPS. Browsers allow tools only there.', 'wcc-capabilities' ),
		'noScript' => __( 'None, because the script did not run. Empty any page cache, and keep wcc.js out of plugins that merge or delay scripts.', 'wcc-capabilities' ),
		'unseen'   => __( 'Not known, because the page could not be loaded in a frame here. Open it, and press Inspect in the admin bar.', 'wcc-capabilities' ),
		'none'     => __( 'None.', 'wcc-capabilities' ),
	);
}

function token_status(): string {
	$expiry = token_expiry();
	if ( null === $expiry ) {
		return '' === settings()['origin_trial']
			? __( "Chrome's own agent does not see the tools yet. That takes an origin-trial token, below.", 'wcc-capabilities' )
			/* translators: %s: the site's address. */
			: sprintf( __( "Chrome's own agent does not see the tools, because no token below is for WebMCP on %s.", 'wcc-capabilities' ), home_url() );
	}
	$day = wp_date( get_option( 'date_format' ), $expiry );
	return $expiry < time()
		/* translators: %s: a date. */
		? sprintf( __( "The origin-trial token expired on %s, so Chrome's own agent does not see the tools. Renew it.", 'wcc-capabilities' ), $day )
		/* translators: %s: a date. */
		: sprintf( __( 'The origin-trial token is for this site, and lasts until %s.', 'wcc-capabilities' ), $day );
}

function print_status(): void {
	printf( '<p><strong id="wcc-status" role="status">%s</strong></p>', esc_html__( 'Checking your pages…', 'wcc-capabilities' ) );
	echo '<table class="widefat striped" id="wcc-samples">';
	foreach ( sample_pages() as $label => $url ) {
		printf(
			'<tr data-url="%s"><th scope="row" style="width:10em"><a href="%s">%s</a></th><td>…</td></tr>',
			esc_url( add_query_arg( PREVIEW_QUERY, '1', $url ) ),
			esc_url( "$url#wcc-inspect" ),
			esc_html( $label )
		);
	}
	printf(
		'</table><p>%s</p><p>%s</p>',
		esc_html__( 'Open one of these pages to try its tools. No tool changes anything on your site, unless you allow a form under Corrections.', 'wcc-capabilities' ),
		esc_html( token_status() )
	);
}

function ask_for_welcome(): void {
	set_transient( WELCOME, 'on', MINUTE_IN_SECONDS );
}

function print_welcome(): void {
	if ( current_user_can( CAPABILITY ) && get_transient( WELCOME ) && delete_transient( WELCOME ) ) {
		printf(
			'<div class="notice notice-info"><p>%s <a href="%s">%s</a></p></div>',
			esc_html__( 'WCC Capabilities is on.', 'wcc-capabilities' ),
			esc_url( settings_url() ),
			esc_html__( 'See which tools agents get', 'wcc-capabilities' )
		);
	}
}

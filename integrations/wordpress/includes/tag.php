<?php
/**
 * Puts the script tag, the corrections and the site's search on public pages.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

/** The admin and sign-in pages run none of the hooks that ask this. These two kinds of page do. */
function is_public_page(): bool {
	return ! is_customize_preview() && ! in_array( $GLOBALS['pagenow'] ?? '', array( 'wp-signup.php', 'wp-activate.php' ), true );
}

function offers_tools(): bool {
	return is_public_page() && ( 'on' === settings()['signed_in'] || ! is_user_logged_in() );
}

function enqueue_tag(): void {
	if ( offers_tools() ) {
		enqueue_script( 'wcc' );
	}
}

/**
 * The tag's attributes.
 *
 * @return array<string, string|bool>
 */
function tag_attributes(): array {
	$settings = settings();
	return array_filter(
		array(
			'id'                 => HANDLE . '-js',
			'defer'              => true,
			'src'                => asset_url( 'wcc.js' ),
			'data-exclude'       => implode( ', ', array_merge( lines_of( $settings['exclude'] ), hidden_parts() ) ),
			'data-exclude-paths' => implode( ' ', array_merge( lines_of( $settings['exclude_paths'] ), hidden_paths() ) ),
			'data-origin-trial'  => implode( ' ', lines_of( $settings['origin_trial'] ) ),
			'data-learned'       => '' === $settings['learned'] ? '' : file_url( 'learned' ),
			'data-manifest'      => file_url( 'manifest' ),
			'data-approved-only' => $settings['approved_only'],
		)
	);
}

function add_tag_settings( string $tag, string $handle ): string {
	return HANDLE . '-wcc' === $handle ? wp_get_script_tag( tag_attributes() ) : $tag;
}

/** Many themes have a search box on few pages, or none. Nobody sees this one, and a theme's own is used in its place. */
function print_search_form(): void {
	printf(
		'<form role="search" data-wcc="search" action="%s"><input type="search" name="s" aria-label="%s"><button>%s</button></form>',
		esc_url( home_url( '/' ) ),
		esc_attr__( 'Search this site', 'wcc-capabilities' ),
		esc_html__( 'Search', 'wcc-capabilities' )
	);
}

function print_footer(): void {
	if ( offers_tools() || ( is_public_page() && may_inspect() ) ) {
		echo '<div id="wcc-plugin" hidden style="display:none">';
		print_block();
		print_search_form();
		echo '</div>';
	}
}

/**
 * WordPress refuses a comment on a bare page, without the theme. An agent needs tools there, to learn why and go back.
 *
 * @param callable $handler What prints such a page.
 * @return callable
 */
function with_tools_for_refused_comment( $handler ) {
	if ( 'wp-comments-post.php' !== ( $GLOBALS['pagenow'] ?? '' ) || ! offers_tools() ) {
		return $handler;
	}
	return function ( $message, ...$rest ) use ( $handler ): void {
		ob_start();
		wp_print_script_tag( tag_attributes() );
		print_footer();
		$tools = ob_get_clean();
		$handler( is_string( $message ) ? $message . $tools : $message, ...$rest );
	};
}

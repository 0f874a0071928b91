<?php
/**
 * Puts the script tag and the corrections on public pages.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const HANDLE = 'wcc-capabilities';

/** The admin and sign-in pages run none of the hooks that ask this. These two kinds of page do. */
function is_public_page(): bool {
	return ! is_customize_preview() && ! in_array( $GLOBALS['pagenow'] ?? '', array( 'wp-signup.php', 'wp-activate.php' ), true );
}

/** The file's time is its version, so that a cache lets go of it with each update. */
function enqueue_asset( string $handle, string $file ): void {
	wp_enqueue_script( $handle, plugins_url( "assets/$file", PLUGIN_FILE ), array(), (string) filemtime( dirname( PLUGIN_FILE ) . "/assets/$file" ), false );
}

function offers_tools(): bool {
	return is_public_page() && ( 'on' === settings()['signed_in'] || ! is_user_logged_in() );
}

function enqueue_tag(): void {
	if ( offers_tools() ) {
		enqueue_asset( HANDLE, 'wcc.js' );
	}
}

/**
 * The settings as the tag's attributes.
 *
 * @return array<string, string>
 */
function tag_attributes(): array {
	$settings = settings();
	return array_filter(
		array(
			'data-exclude'	   => implode( ', ', lines_of( $settings['exclude'] ) ),
			'data-exclude-paths' => implode( ' ', lines_of( $settings['exclude_paths'] ) ),
			'data-origin-trial'  => $settings['origin_trial'],
			'data-manifest'	  => manifest_url(),
			'data-approved-only' => $settings['approved_only'],
		)
	);
}

function add_tag_settings( string $tag, string $handle, string $src ): string {
	return HANDLE === $handle ? wp_get_script_tag( array( 'id' => HANDLE . '-js', 'defer' => true, 'src' => $src ) + tag_attributes() ) : $tag;
}

function print_block(): void {
	if ( is_public_page() && ( offers_tools() || may_inspect() ) && null === block_problem( settings()['block'] ) ) {
		echo block_markup( settings()['block'] );
	}
}

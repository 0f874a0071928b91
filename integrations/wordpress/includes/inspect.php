<?php
/**
 * "Inspect" in the admin bar. No page ever holds the inspector itself, so no cache can show it to a visitor.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

function may_inspect(): bool {
	return current_user_can( CAPABILITY );
}

function add_inspect_button( \WP_Admin_Bar $bar ): void {
	if ( may_inspect() ) {
		$bar->add_node(
			array(
				'id'	=> 'wcc-inspect',
				'title' => esc_html__( 'Inspect', 'wcc-capabilities' ),
				'href'  => ( is_admin() ? home_url( '/' ) : '' ) . '#wcc-inspect',
				'meta'  => array( 'title' => __( 'Show or hide the tools that agents get', 'wcc-capabilities' ) ),
			)
		);
	}
}

function enqueue_inspect_button(): void {
	if ( ! may_inspect() || ! is_public_page() ) {
		return;
	}
	enqueue_asset( HANDLE . '-inspect', 'inspect.js' );
	// Where signed-in visitors get no tools, the button has to bring the tag along.
	if ( ! offers_tools() ) {
		$tag = array( 'src' => plugins_url( 'assets/wcc.js', PLUGIN_FILE ) ) + tag_attributes();
		wp_add_inline_script( HANDLE . '-inspect', 'window.wccCapabilitiesTag = ' . wp_json_encode( $tag, JSON_HEX_TAG ), 'before' );
	}
}

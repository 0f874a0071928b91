<?php
/**
 * Plugin Name:       WCC Capabilities
 * Description:       Gives browser agents safe search, filter and navigate tools on your public pages, through WebMCP.
 * Version:           0.2.0
 * Requires at least: 6.1
 * Requires PHP:      7.4
 * License:           MIT
 * Text Domain:       wcc-capabilities
 * Update URI:        false
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const PLUGIN_FILE = __FILE__;

require __DIR__ . '/includes/block.php';
require __DIR__ . '/includes/validation.php';
require __DIR__ . '/includes/settings.php';
require __DIR__ . '/includes/settings-page.php';
require __DIR__ . '/includes/manifest.php';
require __DIR__ . '/includes/tag.php';
require __DIR__ . '/includes/inspect.php';

add_action( 'init', fn() => load_plugin_textdomain( 'wcc-capabilities' ) );
add_action( 'init', __NAMESPACE__ . '\serve_manifest' );
add_action( 'admin_init', __NAMESPACE__ . '\register_settings' );
add_action( 'admin_menu', __NAMESPACE__ . '\add_settings_page' );
add_filter( 'plugin_action_links_' . plugin_basename( __FILE__ ), __NAMESPACE__ . '\add_settings_link' );
add_action( 'wp_enqueue_scripts', __NAMESPACE__ . '\enqueue_tag', PHP_INT_MIN );
add_filter( 'script_loader_tag', __NAMESPACE__ . '\add_tag_settings', 10, 3 );
add_action( 'wp_head', __NAMESPACE__ . '\advertise_manifest' );
add_action( 'wp_footer', __NAMESPACE__ . '\print_block' );
add_action( 'admin_bar_menu', __NAMESPACE__ . '\add_inspect_button', 100 );
add_action( 'wp_enqueue_scripts', __NAMESPACE__ . '\enqueue_inspect_button' );

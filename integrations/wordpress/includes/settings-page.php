<?php
/**
 * Settings → Agent tools.
 *
 * @package WccCapabilities
 */

declare( strict_types = 1 );

namespace WccCapabilities;

defined( 'ABSPATH' ) || exit;

const PAGE = 'wcc-capabilities';

/**
 * How each setting is shown. One with `choices` is a select, one with `tick` a checkbox, and any other a text area.
 *
 * @return array<string, array<string, mixed>>
 */
function fields(): array {
	return array(
		'exclude'	   => array(
			'label' => __( 'Parts to hide', 'wcc-capabilities' ),
			'help'  => __( 'CSS selectors, one on each line, such as .comments. Agents neither use nor read these parts.', 'wcc-capabilities' ),
		),
		'exclude_paths' => array(
			'label' => __( 'Paths to exclude', 'wcc-capabilities' ),
			'help'  => __( 'One on each line, such as /account/*, with the folder if WordPress is in one. These pages offer no tools.', 'wcc-capabilities' ),
		),
		'signed_in'	 => array(
			'label'   => __( 'Signed-in visitors', 'wcc-capabilities' ),
			'help'	=> __( 'An agent can read whatever the visitor sees.', 'wcc-capabilities' ),
			'choices' => array(
				'on'  => __( 'Get the same tools', 'wcc-capabilities' ),
				'off' => __( 'Get no tools', 'wcc-capabilities' ),
			),
		),
		'origin_trial'  => array(
			'label' => __( 'Origin-trial token', 'wcc-capabilities' ),
			'help'  => __( 'Chrome shows the tools to its own agent only with a token from its WebMCP origin trial.', 'wcc-capabilities' ),
		),
		'block'		 => array(
			'label' => __( 'Corrections', 'wcc-capabilities' ),
			'help'  => __( 'Press Inspect in the admin bar, correct the page, and paste the block that it gives.', 'wcc-capabilities' ),
			'rows'  => 8,
		),
		'manifest'	  => array(
			'label' => __( 'Manifest', 'wcc-capabilities' ),
			/* translators: %s: the manifest's address. */
			'help'  => sprintf( __( 'The file that wcc manifest wrote. If this is empty, the built-in tools that only read are listed. It is served at %s', 'wcc-capabilities' ), manifest_url() ),
			'rows'  => 8,
		),
		'approved_only' => array(
			'label' => __( 'Approved tools only', 'wcc-capabilities' ),
			'help'  => __( 'A change of theme then cannot give agents more than your manifest lists.', 'wcc-capabilities' ),
			'tick'  => true,
		),
	);
}

function register_settings(): void {
	register_setting( PAGE, OPTION, array( 'type' => 'object', 'sanitize_callback' => __NAMESPACE__ . '\sanitize_settings' ) );
	add_settings_section( 'main', '', '__return_null', PAGE );
	foreach ( fields() as $name => $field ) {
		$print = fn() => print_field( $name, $field );
		add_settings_field( $name, esc_html( $field['label'] ), $print, PAGE, 'main', array( 'label_for' => "wcc-$name" ) );
	}
}

/**
 * One setting's control, and its help.
 *
 * @param array<string, mixed> $field An entry of fields().
 */
function print_field( string $name, array $field ): void {
	$value	= settings()[ $name ];
	$identity = sprintf( 'id="wcc-%1$s" name="%2$s[%1$s]" aria-describedby="wcc-%1$s-help"', esc_attr( $name ), esc_attr( OPTION ) );
	if ( isset( $field['choices'] ) ) {
		echo "<select $identity>";
		foreach ( $field['choices'] as $choice => $label ) {
			printf( '<option value="%s" %s>%s</option>', esc_attr( $choice ), selected( $value, $choice, false ), esc_html( $label ) );
		}
		echo '</select>';
	} elseif ( isset( $field['tick'] ) ) {
		printf( '<input type="checkbox" %s value="on" %s>', $identity, checked( $value, 'on', false ) );
	} else {
		printf( '<textarea %s class="large-text code" rows="%d" spellcheck="false">%s</textarea>', $identity, $field['rows'] ?? 3, esc_textarea( $value ) );
	}
	printf( '<p class="description" id="wcc-%s-help">%s</p>', esc_attr( $name ), esc_html( $field['help'] ) );
}

function print_settings_page(): void {
	printf( '<div class="wrap"><h1>%s</h1><form method="post" action="options.php">', esc_html( get_admin_page_title() ) );
	settings_fields( PAGE );
	do_settings_sections( PAGE );
	submit_button();
	echo '</form></div>';
}

function add_settings_page(): void {
	$title = __( 'Agent tools', 'wcc-capabilities' );
	add_options_page( $title, $title, CAPABILITY, PAGE, __NAMESPACE__ . '\print_settings_page' );
}

/**
 * The plugin's links in the list of plugins.
 *
 * @param string[] $links Those that it has so far.
 * @return string[]
 */
function add_settings_link( array $links ): array {
	$address = admin_url( 'options-general.php?page=' . PAGE );
	return array_merge( array( sprintf( '<a href="%s">%s</a>', esc_url( $address ), esc_html__( 'Settings', 'wcc-capabilities' ) ) ), $links );
}
